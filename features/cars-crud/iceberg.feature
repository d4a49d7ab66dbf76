Feature: What Iceberg adds
  The table is files in the bucket and an entry in the catalog. Spark only borrows it.

  Background:
    Given "cars.csv" is in the bucket
    And I ingest "cars.csv" into table "cars" with:
      | header      | true |
      | inferSchema | true |
      | sep         | ;    |

  Scenario: Spark lists the catalog and the namespace
    When I run "SHOW CATALOGS" in Spark
    Then the result includes:
      | catalog    |
      | ${catalog} |
    When I run "SHOW NAMESPACES IN ${catalog}" in Spark
    Then the result includes:
      | namespace    |
      | ${namespace} |

  Scenario: The table is Parquet and metadata files in storage
    Then table "cars" keeps its Parquet and metadata files in storage
    And I can download "cars.csv" from the bucket

  Scenario: A column can be added without rewriting the data
    When I run "ALTER TABLE ${catalog}.${namespace}.cars ADD COLUMN Electric boolean" in Spark
    Then table "cars" has 406 rows where "Electric IS NULL"
    And table "cars" has 1 snapshot
    When I update "cars" setting "Electric = false" where "Origin = 'Japan'"
    Then 79 rows have changed
    And "Electric" NULL has become false
    And Trino sees the same rows in "cars" as Spark

  Scenario: An earlier snapshot still has the old values
    When I update "cars" setting "Horsepower = Horsepower * 1.05" where "Cylinders = 8"
    And I query "cars" as of its snapshot 1 in Spark
    Then the result includes:
      | Car                       | Weight | Horsepower |
      | Chevrolet Chevelle Malibu | 3504   | 130.0      |
    When I query "cars" as of its snapshot 1 in Trino
    Then the result includes:
      | Car                       | Weight | Horsepower |
      | Chevrolet Chevelle Malibu | 3504   | 130.0      |
    When I query "cars" as of its snapshot 2 in Spark
    Then the result includes:
      | Car                       | Weight | Horsepower |
      | Chevrolet Chevelle Malibu | 3504   | 136.5      |

  Scenario: Running the lab again does not raise the horsepower twice
    When I update "cars" setting "Horsepower = Horsepower * 1.05" where "Cylinders = 8"
    And I ingest "cars.csv" into table "cars" with:
      | header      | true |
      | inferSchema | true |
      | sep         | ;    |
    And I update "cars" setting "Horsepower = Horsepower * 1.05" where "Cylinders = 8"
    Then table "cars" holds the rows of "expected/after-update.csv"
    And Trino sees the same rows in "cars" as Spark

  Scenario: The table outlives Spark
    When I update "cars" setting "Horsepower = Horsepower * 1.05" where "Cylinders = 8"
    And I insert into "cars" the values "'Test Car XYZ', 28.5, 4, 140.0, 95.0, 2400, 16.5, 82, 'USA'"
    Then 1 row has been added
    When I delete from "cars" where "Car = 'Test Car XYZ'"
    And I restart Spark
    Then table "cars" holds the rows of "expected/after-update.csv"
