Feature: What the shipped labs leave untried

  Scenario: JSON, a declared schema and a rollback
    Given "orders.json" is in the bucket
    When I ingest "orders.json" into table "orders" with:
      | schema | id INT, item STRING |
    And I delete from "orders" where "id = 1"
    Then the deleted rows are:
      | id | item |
      | 1  | tea  |
    When I roll "orders" back to its snapshot 1
    Then 1 row has been added
    And table "orders" exists
    And table "orders" has 1 data file

  Scenario: A renamed column is followed through a change
    Given "orders.csv" is in the bucket
    When I ingest "orders.csv" into table "orders" with:
      | header | true |
    And I run "ALTER TABLE ${catalog}.${namespace}.orders RENAME COLUMN item TO product" in Spark
    And I update "orders" setting "product = 'ale'" where "id = '1'"
    Then 1 row has changed
    And only "product" has changed

  Scenario: The engines agree on every type
    Given I create the namespace
    When I run in Spark:
      """
      CREATE TABLE ${catalog}.${namespace}.types USING iceberg AS SELECT
        true AS flag, 1L AS whole, CAST(0.1 AS float) AS single, double('NaN') AS nan, 1.50BD AS price,
        '' AS blank, CAST(NULL AS string) AS nothing, X'00ff' AS bytes, DATE '1999-12-31' AS day,
        TIMESTAMP '2024-03-10 02:30:00.123456+01:00' AS instant, TIMESTAMP_NTZ '2024-03-10 02:30:00' AS clock,
        array(1.5BD, NULL) AS list, map('a', array(DATE '2020-02-29')) AS dictionary,
        named_struct('at', TIMESTAMP '2024-01-01 00:00:00Z', 'local', TIMESTAMP_NTZ '2024-01-01 00:00:00') AS pair
      """
    Then Trino sees the same rows in "types" as Spark
    When I run "SELECT single, instant, clock, list, dictionary, bytes FROM ${catalog}.${namespace}.types" in Trino
    Then the result is:
      | single | instant                    | clock            | list        | dictionary          | bytes |
      | 0.1    | 2024-03-10 01:30:00.123456 | 2024-03-10 02:30 | [1.5, NULL] | {a -> [2020-02-29]} | 00ff  |

  Scenario: A large table's change is found in the engine, duplicates and all
    Given I create the namespace
    When I run in Spark:
      """
      CREATE TABLE ${catalog}.${namespace}.large USING iceberg AS
      SELECT id % 60000 AS id, IF(id % 60000 = 1, NULL, 2.5D) AS price FROM range(120000)
      """
    And I update "large" setting "price = 5" where "id < 3"
    Then 6 rows have changed
    And "price" NULL has become 5.0
    And only rows where "id < 3" have changed

  Scenario Outline: Earlier deletes and compaction do not make an update look as if it had no WHERE
    Given I create the namespace
    When I run "CREATE TABLE ${catalog}.${namespace}.t WITH (format_version = <format>) AS SELECT * FROM (VALUES (1, 0), (2, 0), (3, 0)) AS t (id, n)" in Trino
    And I run "UPDATE ${catalog}.${namespace}.t SET n = 1 WHERE id = 1" in Trino
    And I run "<between>" in Trino
    Then some rows are as they were
    When I run "UPDATE ${catalog}.${namespace}.t SET n = 2 WHERE id < 3" in Trino
    Then some rows are as they were

    Examples:
      | format | between                                                 |
      | 2      | ALTER TABLE ${catalog}.${namespace}.t EXECUTE optimize  |
      | 3      | UPDATE ${catalog}.${namespace}.t SET n = 3 WHERE id = 2 |

  Scenario: Layout, in two namespaces
    When I run "CREATE NAMESPACE IF NOT EXISTS ${catalog}.${namespace:sales}" in Spark
    And I run "CREATE NAMESPACE ${catalog}.${namespace:gold}" in Spark
    And I run "CREATE TABLE ${catalog}.${namespace:sales}.t AS SELECT 2 AS id" in Spark
    And I run "CREATE TABLE ${catalog}.${namespace:gold}.t PARTITIONED BY (date(at)) AS SELECT 1 AS id, current_timestamp() AS at" in Spark
    And I run "ALTER TABLE ${catalog}.${namespace:gold}.t ADD PARTITION FIELD bucket(8, id)" in Spark
    And I run "ALTER TABLE ${catalog}.${namespace:gold}.t WRITE ORDERED BY id DESC, at" in Spark
    And I run "ALTER TABLE ${catalog}.${namespace:gold}.t CREATE TAG monday" in Spark
    And I run "ALTER TABLE ${catalog}.${namespace:gold}.t CREATE BRANCH audit" in Spark
    Then table "gold.t" is partitioned by "bucket(8,id), days(at)"
    And table "gold.t" has been partitioned by "day(at)"
    And table "gold.t" is sorted by "id desc, at ASC"
    And table "gold.t" has the tag "monday"
    And table "gold.t" has the branch "audit"
    And table "gold.t" has one row for each "id"
    And table "sales.t" holds the rows of this query:
      """
      SELECT id + 1 AS id FROM ${catalog}.${namespace:gold}.t;
      """
    And Trino sees the same rows in "gold.t" as Spark
