Feature: A step of the course's own

  Scenario: A new table is of format version 2
    Given I create the namespace
    When I run "CREATE TABLE ${catalog}.${namespace}.orders (id int) USING iceberg" in Spark
    Then table "orders" is of format version 2
