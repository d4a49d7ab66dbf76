@rubric
Feature: Marks for the cars lab
  Every mark comes from the table's rows and snapshots. Each change is compared with the state
  before it, so one mistake costs its own points once.

  Background:
    Given "cars" is the table made from the upload "cars.csv"

  Rule: The table
    Handout: 3. Make the table

    @points:5
    Scenario: The table is cars_demo.cars
      Then table "cars" exists

    @mistake
    Scenario: The table has another name
      The rest of the work was graded on the table that you did make.

      Then table "cars" does not exist

  Rule: The data
    Handout: 2. Read the file

    @points:15
    Scenario: The table was loaded with the file's rows
      Given the ingest of "cars"
      Then the added rows are those of the upload "cars.csv"
      And 406 rows have been added

    @points:10
    Scenario: The columns have the file's names and types
      Given the ingest of "cars"
      Then the added rows have the columns:
        | Car          | text   |
        | MPG          | number |
        | Cylinders    | number |
        | Displacement | number |
        | Horsepower   | number |
        | Weight       | number |
        | Acceleration | number |
        | Model        | number |
        | Origin       | text   |

    @mistake
    Scenario: The separator is wrong
      The file's cells are separated by semicolons, so each line became one cell. Set the
      option sep to ";".

      Then table "cars" has 1 column

    @mistake
    Scenario: The header became a row
      Without the option header, Spark makes up the names _c0, _c1 and so on.

      Then table "cars" has a row where "_c0 = 'Car'"

    @mistake
    Scenario: The header became a row
      Set the option header to true, also when you declare the columns yourself.

      Then table "cars" has a row where "Car = 'Car'"

    @mistake
    Scenario: All columns are text
      Without the option inferSchema, Spark reads every CSV column as a string.

      Then every column of "cars" is text

  Rule: The update
    Handout: 5. Update

    @points:25
    Scenario: The 8-cylinder cars have 5% more horsepower
      Given the update to "Horsepower" in "cars"
      Then "Horsepower" has become "Horsepower * 1.05" where "Cylinders = 8", as far as its type allows

    @points:15
    Scenario: The update left the other cars alone
      Given the update to "Horsepower" in "cars"
      Then only rows where "Cylinders = 8" have changed
      Given the update to "cars"
      Then only rows where "Cylinders = 8" have changed
      And only "Horsepower" has changed

    @mistake
    Scenario: The update is missing
      No snapshot changed a car. If your script printed an error for the UPDATE and carried on,
      start there.

      Then table "cars" has a row where "Cylinders = 8"
      And no row of "cars" has been updated

    @mistake
    Scenario: The update ran twice
      The values are 1.05 x 1.05 times the original. Load the table again, then update it once.

      Given the update to "Horsepower" in "cars"
      Then "Horsepower" has become "Horsepower * 1.05 * 1.05" where "Cylinders = 8"

    @mistake
    Scenario: The update has no WHERE
      Every car got 5% more horsepower. Add WHERE Cylinders = 8.

      Given the update to "Horsepower" in "cars"
      Then "Horsepower" has become "Horsepower * 1.05" where "true"

    @mistake
    Scenario: The update used another factor
      The right cars changed, but not all of them by 5%. That is Horsepower * 1.05.

      Given the update to "Horsepower" in "cars"
      Then only rows where "Cylinders = 8" have changed

  Rule: The insert
    Handout: 6. Insert

    @points:15
    Scenario: The test car was inserted
      Given the insert into "cars" where "Car ILIKE '%test%car%'"
      Then the added rows include:
        | Car          | MPG  | Cylinders | Displacement | Horsepower | Weight | Acceleration | Model | Origin |
        | Test Car XYZ | 28.5 | 4         | 140.0        | 95.0       | 2400   | 16.5         | 82    | USA    |

    @mistake
    Scenario: The insert is missing
      No snapshot ever held the test car, so there was nothing to delete either.

      Then no row where "Car ILIKE '%test%car%'" has been inserted into "cars"

  Rule: The delete
    Handout: 7. Delete

    @points:10
    Scenario: The test car was deleted again
      Given the delete from "cars" where "Car ILIKE '%test%car%'"
      Then table "cars" has 0 rows where "Car ILIKE '%test%car%'"

    @points:5 @hidden
    Scenario: The delete removed no other car
      Given the delete from "cars" where "Car ILIKE '%test%car%'"
      Then only rows where "Car ILIKE '%test%car%'" have changed
      And table "cars" has as many rows as were loaded, or up to 5 more

    @mistake
    Scenario: The test car was never deleted
      It is still in the table. The name in the WHERE must match it exactly, capitals included.

      Then table "cars" has a row where "Car ILIKE '%test%car%'"
