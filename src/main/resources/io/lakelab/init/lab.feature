Feature: «name»
  What the lab promises. "lakelab steps" lists all that a step can say.

  Background:
    Given "«file»" is in the bucket
    And I ingest "«file»" into table "«table»"«with»

  Scenario: The table has the file's columns and rows
    Then table "«table»" has the columns:
«columns»
    And table "«table»" has «rows» rows
    And Trino sees the same rows in "«table»" as Spark

  @core
  Scenario: A delete removes only the chosen rows
    When I delete from "«table»" where "«condition»"
    Then «matching» rows have been deleted
    And Trino counts «left» rows in "«table»"
