Feature: Create, read, update and delete
  A CSV file in object storage can only be replaced whole. Once it is an Iceberg table,
  SQL can change single rows.

  Background:
    Given "cars.csv" is in the bucket
    And I read "cars.csv" with:
      | header      | true |
      | inferSchema | true |
      | sep         | ;    |
    And I write it to table "cars" with properties:
      | write.format.default | parquet |

  @core
  Scenario: The lab from start to finish
    Then table "cars" has 406 rows
    When I run "SELECT * FROM ${catalog}.${namespace}.cars LIMIT 10" in Spark
    Then the result has 10 rows
    When I update "cars" setting "Horsepower = Horsepower * 1.05" where "Cylinders = 8"
    Then "Horsepower" 130.0 has become 136.5
    And 108 rows have changed
    When I insert into "cars" the values "'Test Car XYZ', 28.5, 4, 140.0, 95.0, 2400, 16.5, 82, 'USA'"
    Then table "cars" has 407 rows
    When I delete from "cars" where "Car = 'Test Car XYZ'"
    Then table "cars" holds the rows of "expected/after-update.csv"
    And Trino counts 406 rows in "cars"

  Scenario: The table has the file's columns and rows
    Then table "cars" has the columns:
      | Car          | string       |
      | MPG          | double       |
      | Cylinders    | int          |
      | Displacement | double       |
      | Horsepower   | double       |
      | Weight       | decimal(4,0) |
      | Acceleration | double       |
      | Model        | int          |
      | Origin       | string       |
    And table "cars" has the property "write.format.default" set to "parquet"
    And Trino sees the same rows in "cars" as Spark
    When I run "SELECT * FROM ${catalog}.${namespace}.cars WHERE Weight = 3504" in Spark
    Then the result is:
      | Car                       | MPG  | Cylinders | Displacement | Horsepower | Weight | Acceleration | Model | Origin |
      | Chevrolet Chevelle Malibu | 18.0 | 8         | 307.0        | 130.0      | 3504   | 12.0         | 70    | US     |

  Scenario: A row-level update changes only the 8-cylinder cars
    When I update "cars" setting "Horsepower = Horsepower * 1.05" where "Cylinders = 8"
    Then "Horsepower" has become "Horsepower * 1.05" where "Cylinders = 8"
    And 108 rows have changed
    And only "Horsepower" has changed
    And only rows where "Cylinders = 8" have changed
    And Trino sees the same rows in "cars" as Spark
    When I run "SELECT sum(Horsepower) FROM ${catalog}.${namespace}.cars" in Trino
    Then the result is 42888.65

  Scenario: An inserted car can be deleted again
    When I insert into "cars" the values "'Test Car XYZ', 28.5, 4, 140.0, 95.0, 2400, 16.5, 82, 'USA'"
    Then 1 row has been added
    And the added rows are:
      | Car          | MPG  | Cylinders | Displacement | Horsepower | Weight | Acceleration | Model | Origin |
      | Test Car XYZ | 28.5 | 4         | 140.0        | 95.0       | 2400   | 16.5         | 82    | USA    |
    And Trino sees the same rows in "cars" as Spark
    When I delete from "cars" where "Car = 'Test Car XYZ'"
    Then 1 row has been deleted
    And table "cars" has 0 rows where "Car = 'Test Car XYZ'"
    And table "cars" has 406 rows
    And Trino sees the same rows in "cars" as Spark
    And the history of "cars" is:
      | engine | records |
      | spark  | 406     |
      | spark  | 407     |
      | spark  | 406     |
