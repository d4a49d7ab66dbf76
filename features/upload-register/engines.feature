Feature: One table, two engines
  Spark and Trino reach the same table through the same catalog.

  Background:
    Given "customers.csv" is in the bucket
    And I ingest "customers.csv" into table "customers_upload" with:
      | header      | true |
      | inferSchema | true |

  Scenario: The short name and the real name are one table in Spark
    When I run "INSERT INTO ${alias}.${namespace}.customers_upload VALUES (4, 'Edsger', 'NL')" in Spark
    And I refresh "customers_upload" in Spark
    And I run "SELECT name FROM ${catalog}.${namespace}.customers_upload WHERE id = 4" in Spark
    Then the result is "Edsger"

  Scenario: Spark shows the old name until it is refreshed
    Given Spark caches tables
    # Spark's read comes last, because its cache lasts 30 s from the last use.
    Then Trino counts 3 rows in "customers_upload"
    And Trino sees the same rows in "customers_upload" as Spark
    When I run "UPDATE ${catalog}.${namespace}.customers_upload SET name = 'Surendra' WHERE id = 2" in Trino
    And I run "SELECT name FROM ${catalog}.${namespace}.customers_upload WHERE id = 2" in Spark
    Then the result is "Linus"
    When I refresh "customers_upload" in Spark
    And I run "SELECT name FROM ${catalog}.${namespace}.customers_upload WHERE id = 2" in Spark
    Then the result is "Surendra"

  Scenario: Trino updates, inserts and deletes, and Spark sees it
    When I run "UPDATE ${catalog}.${namespace}.customers_upload SET name = 'Surendra' WHERE id = 2" in Trino
    Then Trino reports 1 affected row
    And "name" "Linus" has become "Surendra"
    And 1 row has changed
    And the change was made by Trino
    When I run "INSERT INTO ${catalog}.${namespace}.customers_upload VALUES (4, 'Edsger', 'NL')" in Trino
    Then Trino reports 1 affected row
    When I run "DELETE FROM ${catalog}.${namespace}.customers_upload WHERE id = 1" in Trino
    Then Trino reports 1 affected row
    When I refresh "customers_upload" in Spark
    Then Spark sees in "customers_upload":
      | id | name     | country |
      | 2  | Surendra | FI      |
      | 3  | Grace    | US      |
      | 4  | Edsger   | NL      |
    And Trino sees the same rows in "customers_upload" as Spark

  Scenario: The table is not in Trino's shared catalog
    Then Trino counts 3 rows in "customers_upload"
    And this fails in Trino with "does not exist":
      """
      SELECT * FROM ${shared.catalog}.${namespace}.customers_upload
      """

  Scenario: Double quotes name a column, not a text
    Then this fails in Trino with "Column 'surendra' cannot be resolved":
      """
      UPDATE ${catalog}.${namespace}.customers_upload SET name = "Surendra" WHERE id = 2
      """
    And table "customers_upload" has 1 snapshot
