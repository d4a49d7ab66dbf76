@rubric
Feature: Marks for «name»
  A scenario with points is a check. One tagged as a mistake names what went wrong, if a check
  in its rule has failed and all of its own steps hold.

  Background:
    Given "«table»" is the table made from the upload "«file»"

  Rule: The table
    Handout: 1. Load the file

    @points:20
    Scenario: The table is labs.«table»
      Then table "«table»" exists

    @points:«loadPoints»
    Scenario: The table was loaded with the file's rows
      Given the ingest of "«table»"
      Then the added rows are those of the upload "«file»"
«typesCheck»
    @mistake
    Scenario: The table has another name
      The rest of the work was graded on the table that you did make.

      Then table "«table»" does not exist

  Rule: The delete
    Handout: 2. Delete some rows

    @points:25
    Scenario: The chosen rows were deleted
      Given the delete from "«table»" where "«condition»"
      Then table "«table»" has 0 rows where "«condition»"

    @points:15
    Scenario: The other rows were left alone
      Given the changes to "«table»" since its load
      Then only rows where "«condition»" have changed

    @mistake
    Scenario: The chosen rows are still there
      No delete removed them, or a later step loaded them again.

      Then table "«table»" has a row where "«condition»"

    @mistake
    Scenario: The delete has no WHERE
      The table is empty. A DELETE without WHERE removes every row.

      Then table "«table»" has 0 rows
