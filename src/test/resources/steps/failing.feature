Feature: Each check can fail
  The last step of each scenario must fail, with the words in the comment below it.

  Background:
    Given "orders.csv" is in the bucket
    And I ingest "orders.csv" into table "orders" with:
      | header      | true |
      | inferSchema | true |

  Scenario: download
    Then I can download "other.csv" from the bucket
    # NoSuchKey

  Scenario: refused download that is allowed
    Then I am refused "orders.csv" from the bucket
    # but the download of

  Scenario: refused download that is only missing
    Then I am refused "other.csv" from the bucket
    # Expected access to be denied. Storage failed: NoSuchKey

  Scenario: files that are not Parquet
    When I write it to table "rows" with properties:
      | write.format.default | avro |
    Then table "rows" keeps its Parquet and metadata files in storage
    # is no Parquet file

  Scenario: data files
    Then table "orders" has 2 data files
    # expected 2 data files, found 1

  Scenario: an error that does not come
    Then this fails in Spark with "anything":
      """
      SELECT 1
      """
    # but the statement ran

  Scenario: an error whose words are only in the statement
    Then this fails in Spark with "colour":
      """
      SELEC 1, colour
      """
    # Expected an error with "colour". Spark failed: [PARSE_SYNTAX_ERROR]

  Scenario: a refusal that is another error
    Then Trino refuses me this:
      """
      SELECT * FROM ${catalog}.${namespace}.nothing
      """
    # does not exist

  Scenario: rows of the result
    Then the result is:
      | id | item | price |
      | 1  | tea  | 2.5   |
      | 2  | jam  | 4.1   |
      | 3  | rye  | 3     |
    # expected 4.1, found 4.0

  Scenario: order of the result
    When I run "SELECT id FROM ${catalog}.${namespace}.orders WHERE id < 3 ORDER BY id DESC" in Trino
    Then the result is, in this order:
      | id |
      | 1  |
      | 2  |
    # 2 of 2 rows differ

  Scenario: rows within the result
    Then the result includes:
      | item |
      | tea  |
      | tea  |
    # lacks 1 of the expected rows

  Scenario: a value
    When I run "SELECT ''" in Spark
    Then the result is NULL
    # expected NULL, found ''

  Scenario: rows counted in the result
    Then the result has 4 rows
    # expected 4 rows, found 3

  Scenario: columns of the result
    Then the result has the columns:
      | id    | int          |
      | item  | string       |
      | price | decimal(2,1) |
    # expected decimal(2,1), found double

  Scenario: affected rows
    When I run "DELETE FROM ${catalog}.${namespace}.orders WHERE id > 1" in Trino
    Then Trino reports 1 affected row
    # expected 1 affected row, found 2

  Scenario: rows counted
    Then table "orders" has 2 rows
    # expected 2 rows, found 3

  Scenario: rows counted under a condition
    Then table "orders" has 0 rows where "price > 3"
    # expected 0 rows, found 1

  Scenario: rows counted in Trino
    Then Trino counts 1 row in "orders"
    # orders in Trino: expected 1 row, found 3

  Scenario: columns in another order
    Then table "orders" has the columns:
      | item  | string |
      | id    | int    |
      | price | double |
    # has other columns than expected: id int, item string, price double

  Scenario: a file that Spark misreads
    Given "other.csv" is in the bucket
    When I ingest "other.csv" into table "other" with:
      | header | true |
    Then table "other" has the columns:
      | id | string |
    # its cells are separated by semicolons

  Scenario: rows that an engine sees
    Then Trino sees in "orders":
      | id | item | price |
      | 1  | tea  | 2.5   |
    # expected 1 row, found 3 (0 missing, 2 extra)

  Scenario: rows of a file
    Then table "orders" holds the rows of "other.csv"
    # expected milk, found rye

  Scenario: engines that disagree
    Then Trino counts 3 rows in "orders"
    And table "orders" has 3 rows
    When I run "UPDATE ${catalog}.${namespace}.orders SET price = 9 WHERE id = 1" in Trino
    Then Trino sees the same rows in "orders" as Spark
    # Spark's catalog cache hides a write

  Scenario: a property
    Then table "orders" has the property "colour" set to "red"
    # expected the property colour to be "red", found none

  Scenario: a missing table
    Then table "order" exists
    # It holds: orders.

  Scenario: a table that exists
    Then table "ORDERS" does not exist
    # but the catalog has one

  Scenario: changed rows
    When I update "orders" setting "price = 1" where "id < 3"
    Then 1 row has changed
    # expected 1 of its rows to change, but 2 changed

  Scenario: an update is no insert
    When I update "orders" setting "price = 1" where "id = 1"
    Then 1 row has been added
    # expected 1 of its rows to be added, but 1 changed

  Scenario: a statement without a commit leaves no earlier change selected
    When I delete from "orders" where "id = 1"
    And I run "ALTER TABLE ${catalog}.${namespace}.orders SET TBLPROPERTIES ('a' = 'b')" in Spark
    Then 1 row has been deleted
    # it made no snapshot

  Scenario: added rows
    When I insert into "orders" the values "4, 'oat', 1.0"
    Then the added rows are:
      | id | item | price |
      | 4  | oat  | 2     |
    # expected 2.0, found 1.0

  Scenario: deleted rows
    When I delete from "orders" where "id = 1"
    Then the deleted rows are:
      | id | item | price |
      | 2  | tea  | 2.5   |
    # expected 2, found 1

  Scenario: a value that another row has become
    When I update "orders" setting "price = 6.5 - price" where "id < 3"
    Then "price" 2.5 has become 2.5
    # expected 2.5, found 4.0

  Scenario: a value that no changed row had
    When I update "orders" setting "price = 5" where "id = 1"
    Then "price" 4.0 has become 5.0
    # no row in which price was 4.0 has changed

  Scenario: another column changed
    When I update "orders" setting "price = 5, item = 'ale'" where "id = 1"
    Then only "price" has changed
    # expected tea, found ale

  Scenario: other rows changed
    When I update "orders" setting "price = 5" where "id < 3"
    Then only rows where "id = 1" have changed
    # expected 4.0, found 5.0

  Scenario: another expression
    When I update "orders" setting "price = price * 4" where "id = 1"
    Then "price" has become "price * 2" where "id = 1"
    # expected 5.0, found 10.0

  Scenario: another engine
    Then the change was made by Trino
    # found one by spark

  Scenario: history
    Then the history of "orders" is:
      | operation |
      | append    |
      | delete    |
    # expected 2 rows, found 1

  Scenario: snapshots
    Then table "orders" has 2 snapshots
    # expected 2 snapshots, found 1

  Scenario: a row that is not there
    Then table "orders" has a row where "id = 9"
    # has no row where id = 9

  Scenario: rows among the added
    Then the added rows include:
      | item |
      | ale  |
    # lacks 1 of the expected rows

  Scenario: columns at a change
    Then the added rows have the columns:
      | price | double |
      | id    | bigint |
    # expected bigint, found int

  Scenario: an update that spares nothing
    When I update "orders" setting "price = 0" where "true"
    Then some rows are as they were
    # every row has changed

  Scenario: an expression in the column's type
    When I update "orders" setting "id = id * 3" where "id = 3"
    Then "id" has become "id * 2.5" where "id = 3", as far as its type allows
    # expected 7, found 9

  Scenario: an update that happened
    When I update "orders" setting "price = 0" where "id = 1"
    Then no row of "orders" has been updated
    # has updated rows

  Scenario: an insert that happened
    When I insert into "orders" the values "4, 'oat', 1.0"
    And I delete from "orders" where "id = 4"
    Then no row where "id = 4" has been inserted into "orders"
    # has added a row where id = 4

  Scenario: rows of an upload
    Given "other.csv" is in the bucket
    And the ingest of "orders"
    Then the added rows are those of the upload "other.csv"
    # expected milk, found rye

  Scenario: names of an upload
    When I ingest "orders.csv" into table "orders"
    Then table "orders" has the column names of the upload "orders.csv"
    # has the columns [_c0, _c1, _c2]

  Scenario: types of an upload
    When I ingest "orders.csv" into table "orders" with:
      | header | true |
    Then table "orders" has types where the upload "orders.csv" has them
    # although the file has other types

  Scenario: all text
    Then every column of "orders" is text
    # has a column that is not text

  Scenario: columns counted
    Then table "orders" has 1 column
    # expected 1 column, found 3

  Scenario: a second delete that takes another row
    When I delete from "orders" where "id = 1"
    And I delete from "orders" where "id = 2"
    Given the changes to "orders" since its load
    Then only rows where "id = 1" have changed
    # 1 of the 2 rows that do not meet id = 1 have changed or gone

  Scenario: other rows added once more
    When I run "INSERT INTO ${catalog}.${namespace}.orders SELECT * FROM ${catalog}.${namespace}.orders" in Spark
    Then only rows where "id = 1" have changed
    # 2 of the 2 rows that do not meet id = 1 have been added once more

  Scenario: a row that should not be there is shown
    When I run "SELECT item FROM ${catalog}.${namespace}.orders WHERE id = 2" in Spark
    Then the result has 0 rows
    # extra  jam

  Scenario: a lost row behind an added one
    When I delete from "orders" where "id = 1"
    And I insert into "orders" the values "4, 'oat', 1.0"
    Then table "orders" has as many rows as were loaded, or up to 5 more
    # only because others were added

  Scenario: a Trino update that matches a row with the new value too
    When I run "UPDATE ${catalog}.${namespace}.orders SET price = 4" in Trino
    Then some rows are as they were
    # every row has changed

  Scenario: rows lost since the load
    When I delete from "orders" where "id = 1"
    Then table "orders" has as many rows as were loaded, or up to 5 more
    # was loaded with 3 rows, and now has 2

  Scenario: partitioning
    When I run "ALTER TABLE ${catalog}.${namespace}.orders ADD PARTITION FIELD bucket(4, id)" in Spark
    Then table "orders" is partitioned by "bucket(8, id)"
    # should be partitioned by bucket(8, id), and is partitioned by bucket(4, id)

  Scenario: earlier partitioning
    Then table "orders" has been partitioned by "item"
    # and is not partitioned

  Scenario: sort order
    When I run "ALTER TABLE ${catalog}.${namespace}.orders WRITE ORDERED BY price" in Spark
    Then table "orders" is sorted by "price DESC"
    # and is sorted by price

  Scenario: a branch is no tag
    When I run "ALTER TABLE ${catalog}.${namespace}.orders CREATE BRANCH monday" in Spark
    Then table "orders" has the tag "monday"
    # has no tag monday

  Scenario: branch
    Then table "orders" has the branch "audit"
    # has no branch audit. It has: main

  Scenario: uniqueness
    When I insert into "orders" the values "1, 'oat', 1.0"
    Then table "orders" has one row for each "id"
    # has more than one row for some values of id

  Scenario: a table against a query
    Then table "orders" holds the rows of this query:
      """
      SELECT id, item, price + 1 AS price FROM ${catalog}.${namespace}.orders
      """
    # orders against the query
