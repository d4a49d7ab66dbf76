@rubric
Feature: Marks for the upload lab
  Learners may bring any file, so the table is compared with their own upload.

  Background:
    Given "customers_upload" is the table made from the upload "files/source/uploads/"

  Rule: The table
    Handout: 3. Register it as a table

    @points:10
    Scenario: The table is bronze.customers_upload
      Then table "customers_upload" exists

    @mistake
    Scenario: The table has another name
      The rest of the work was graded on the table that you did make.

      Then table "customers_upload" does not exist

  Rule: The data
    Handout: 2. Read it

    @points:25
    Scenario: The table was loaded with the file's rows
      Given the ingest of "customers_upload"
      Then the added rows are those of the upload "files/source/uploads/"

    @points:15
    Scenario: The columns have the file's names
      Then table "customers_upload" has the column names of the upload "files/source/uploads/"

    @points:10
    Scenario: The columns have types
      Then table "customers_upload" has types where the upload "files/source/uploads/" has them

    @mistake
    Scenario: The header became a row
      The csv.`path` shorthand takes no options, so it cannot be told about the header. Use a
      temp view with header 'true', or the DataFrame reader.

      Then table "customers_upload" has a row where "_c0 IS NOT NULL"

    @mistake
    Scenario: The separator is wrong
      Each line of the file became one cell. Set the option sep to what your file uses.

      Then table "customers_upload" has 1 column

    @mistake
    Scenario: All columns are text
      Set the option inferSchema, or declare the columns.

      Then every column of "customers_upload" is text

  Rule: The update
    Handout: 6. Change it from Trino

    @points:20
    Scenario: A row was updated, and others were left alone
      Given the update to "customers_upload"
      Then some rows are as they were

    @points:15
    Scenario: The update came from Trino
      Given the update to "customers_upload"
      Then the change was made by Trino

    @mistake
    Scenario: The update is missing
      No snapshot changed a row. In Trino, use your catalog's real name, and put text in single
      quotes.

      Then no row of "customers_upload" has been updated

    @mistake
    Scenario: The update was made in Spark
      The point of this part is that another engine can change the same table.

      Given the update to "customers_upload"
      Then the change was made by Spark

    @mistake
    Scenario: The update has no WHERE
      Every row changed. Add a WHERE that picks the row you mean.

      Given the update to "customers_upload"
      Then the change was made by Trino

  Rule: The end

    @points:5 @hidden
    Scenario: The table was not left empty
      Then table "customers_upload" has a row where "true"
