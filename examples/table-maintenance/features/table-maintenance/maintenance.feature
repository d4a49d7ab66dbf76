Feature: Looking after a table
  This lab uses lakelab's own steps alone.

  Background:
    Given "orders.json" is in the bucket
    And I ingest "orders.json" into table "orders" with:
      | schema | id int, region string, total decimal(7,2), placed timestamp, items array<string>, buyer struct<tier:string,since:date> |

  @core
  Scenario: MERGE updates one order and inserts another in one snapshot
    When I run in Spark:
      """
      MERGE INTO ${catalog}.${namespace}.orders AS o
      USING (SELECT * FROM VALUES (2, 7.50), (4, 1.00) AS t (id, total)) AS fix ON o.id = fix.id
      WHEN MATCHED THEN UPDATE SET total = fix.total
      WHEN NOT MATCHED THEN INSERT (id, region, total, placed, items, buyer)
        VALUES (fix.id, 'west', fix.total, NULL, NULL, NULL)
      """
    Then "total" 5.00 has become 7.50
    And the added rows include:
      | id | region |
      | 4  | west   |
    And table "orders" has 2 snapshots
    And Trino sees the same rows in "orders" as Spark

  Scenario: A new partitioning applies to new data only
    When I run "ALTER TABLE ${catalog}.${namespace}.orders ADD PARTITION FIELD region" in Spark
    And I insert into "orders" the values "4, 'west', 1.00, NULL, NULL, NULL"
    And I run "SELECT spec_id, record_count FROM ${catalog}.${namespace}.orders.files" in Spark
    Then the result is:
      | spec_id | record_count |
      | 0       | 3            |
      | 1       | 1            |
    And Trino sees the same rows in "orders" as Spark

  Scenario: Work on a branch stays off main until it is published, and a tag stays put
    When I run "ALTER TABLE ${catalog}.${namespace}.orders CREATE TAG first_load" in Spark
    And I run "ALTER TABLE ${catalog}.${namespace}.orders CREATE BRANCH audit" in Spark
    And I run "DELETE FROM ${catalog}.${namespace}.orders.branch_audit WHERE id = 3" in Spark
    Then table "orders" has 3 rows
    When I run "CALL ${catalog}.system.fast_forward('${namespace}.orders', 'main', 'audit')" in Spark
    Then 1 row has been deleted
    When I run "SELECT count(*) FROM ${catalog}.${namespace}.orders FOR VERSION AS OF 'first_load'" in Trino
    Then the result is 3

  Scenario: A rollback undoes a bad delete
    When I delete from "orders" where "region = 'north'"
    And I roll "orders" back to its snapshot 1
    Then 2 rows have been added
    And Trino counts 3 rows in "orders"

  Scenario: Compaction changes files but no row, and expiry drops the old snapshots
    When I insert into "orders" the values "4, 'west', 1.00, NULL, NULL, NULL"
    And I insert into "orders" the values "5, 'west', 2.00, NULL, NULL, NULL"
    Then table "orders" has 3 data files
    When I run in Spark:
      """
      CALL ${catalog}.system.rewrite_data_files(table => '${namespace}.orders', options => map('rewrite-all', 'true'))
      """
    Then 0 rows have changed
    And table "orders" has 1 data file
    When I run in Spark:
      """
      CALL ${catalog}.system.expire_snapshots(table => '${namespace}.orders', older_than => TIMESTAMP '2100-01-01 00:00:00')
      """
    Then the history of "orders" is:
      | operation | records |
      | replace   | 5       |
    And Trino counts 5 rows in "orders"

  Scenario: Trino agrees on timestamps, decimals and nested types
    Then Trino sees the same rows in "orders" as Spark
    When I run "SELECT total, placed, items, buyer FROM ${catalog}.${namespace}.orders WHERE id = 1" in Trino
    Then the result is:
      | total | placed                         | items      | buyer              |
      | 19.9  | 2026-03-08 07:30:00.123456 UTC | [tea, jam] | [gold, 2020-02-29] |
