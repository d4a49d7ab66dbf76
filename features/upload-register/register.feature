Feature: Upload, read and register
  A file becomes a table in three moves. In SQL alone there is a trap on the way.

  Background:
    Given "customers.csv" is in the bucket
    And I create the namespace

  @core
  Scenario: The lab from start to finish
    When I run in Spark:
      """
      CREATE TABLE ${alias}.${namespace}.customers_trap USING iceberg AS
      SELECT * FROM csv.`${prefix}/files/source/uploads/customers.csv`
      """
    Then Spark sees in "customers_trap":
      | _c0 | _c1   | _c2     |
      | id  | name  | country |
      | 1   | Ada   | UK      |
      | 2   | Linus | FI      |
      | 3   | Grace | US      |
    When I run in Spark:
      """
      CREATE TEMPORARY VIEW customers_raw USING csv
      OPTIONS (path '${prefix}/files/source/uploads/customers.csv', header 'true', inferSchema 'true')
      """
    And I run in Spark:
      """
      CREATE TABLE ${alias}.${namespace}.customers_upload USING iceberg AS
      SELECT * FROM customers_raw
      """
    And I run "SELECT * FROM ${catalog}.${namespace}.customers_upload ORDER BY id LIMIT 10" in Trino
    Then the result is, in this order:
      | id | name  | country |
      | 1  | Ada   | UK      |
      | 2  | Linus | FI      |
      | 3  | Grace | US      |
    When I run "UPDATE ${catalog}.${namespace}.customers_upload SET name = 'Surendra' WHERE id = 2" in Trino
    Then Trino reports 1 affected row
    When I refresh "customers_upload" in Spark
    Then Spark sees in "customers_upload":
      | id | name     | country |
      | 1  | Ada      | UK      |
      | 2  | Surendra | FI      |
      | 3  | Grace    | US      |

  Scenario: A DataFrame takes its names from the header and infers its types
    Then I can download "customers.csv" from the bucket
    When I read "customers.csv" with:
      | header      | true |
      | inferSchema | true |
    Then the result has the columns:
      | id      | int    |
      | name    | string |
      | country | string |
    When I write it to table "customers_upload"
    Then Spark sees in "customers_upload":
      | id | name  | country |
      | 1  | Ada   | UK      |
      | 2  | Linus | FI      |
      | 3  | Grace | US      |

  Scenario: A Parquet file needs no options, even in the shorthand
    Given "customers.parquet" is in the bucket
    When I ingest "customers.parquet" into table "customers_upload"
    Then table "customers_upload" has the columns:
      | id      | int    |
      | name    | string |
      | country | string |
    And table "customers_upload" has 3 rows
    When I run "SELECT * FROM parquet.`${prefix}/files/source/uploads/customers.parquet`" in Spark
    Then the result is:
      | id | name  | country |
      | 1  | Ada   | UK      |
      | 2  | Linus | FI      |
      | 3  | Grace | US      |

  Scenario Outline: A temp view gives the table <types> types
    When I run in Spark:
      """
      CREATE TEMPORARY VIEW customers_raw <columns> USING csv
      OPTIONS (path '${prefix}/files/source/uploads/customers.csv', <options>)
      """
    And I run in Spark:
      """
      CREATE TABLE ${alias}.${namespace}.customers_upload USING iceberg AS
      SELECT * FROM customers_raw
      """
    Then table "customers_upload" has the columns:
      | id      | <id>   |
      | name    | string |
      | country | string |
    And table "customers_upload" has 3 rows

    Examples:
      | types      | columns                               | options                           | id     |
      | inferred   |                                       | header 'true', inferSchema 'true' | int    |
      | all-string |                                       | header 'true'                     | string |
      | declared   | (id INT, name STRING, country STRING) | header 'true'                     | int    |

  Scenario: A temp view is gone after a restart
    When I read "customers.csv" with:
      | header | true |
    And I register it as temp view "customers_tmp"
    And I run "SELECT count(*) FROM customers_tmp" in Spark
    Then the result is 3
    And table "customers_tmp" does not exist
    When I restart Spark
    Then this fails in Spark with "TABLE_OR_VIEW_NOT_FOUND":
      """
      SELECT count(*) FROM customers_tmp
      """
