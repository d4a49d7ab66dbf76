Feature: Who may see what
  Each learner has a bucket and a catalog of their own. Managers also have the shared bucket.

  Scenario: One learner cannot read another's bucket or catalog
    Given "customers.csv" is in the bucket
    And I ingest "customers.csv" into table "customers_upload" with:
      | header | true |
    When I act as another learner
    Then I am refused "customers.csv" from the bucket
    And Spark refuses me this:
      """
      SELECT * FROM ${catalog}.${namespace}.customers_upload
      """
    And Trino refuses me this:
      """
      SELECT * FROM ${catalog}.${namespace}.customers_upload
      """

  Scenario: A manager can read the shared bucket, and a learner cannot
    Given I act as a manager
    And "customers.csv" is in the shared bucket
    Then I can download "customers.csv" from the shared bucket
    When I run "SELECT count(*) FROM csv.`${shared.prefix}/files/source/uploads/customers.csv`" in Spark
    Then the result is 4
    When I act as the learner
    Then I am refused "customers.csv" from the shared bucket
