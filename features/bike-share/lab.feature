Feature: bike-share
  The solution's statements run in this environment, and Trino reads the tables that they leave.
  A table that the solution makes with DataFrames is loaded from its file here, or left empty.

  @core
  Scenario: The lab from start to finish
    Given "corrections.json" is in the bucket
    Given "stations.csv" is in the bucket
    Given "trips.csv" is in the bucket
    When I run "CREATE NAMESPACE IF NOT EXISTS ${catalog}.${namespace:bronze}" in Spark
    When I run "CREATE NAMESPACE IF NOT EXISTS ${catalog}.${namespace:silver}" in Spark
    When I run "CREATE NAMESPACE IF NOT EXISTS ${catalog}.${namespace:gold}" in Spark
    # 1. Land the files
    When I run in Spark:
      """
      CREATE OR REPLACE TEMPORARY VIEW loaded (`trip_id` string, `station_id` string, `started_at` string, `minutes` string, `rider` string)
      USING csv OPTIONS (path '${prefix}/raw/trips.csv', header 'true', sep ',')
      """
    When I run "CREATE TABLE ${catalog}.${namespace:bronze}.trips USING iceberg AS SELECT * FROM loaded" in Spark
    When I run in Spark:
      """
      CREATE OR REPLACE TEMPORARY VIEW loaded (`station_id` string, `name` string, `district` string, `docks` string)
      USING csv OPTIONS (path '${prefix}/raw/stations.csv', header 'true', sep ',')
      """
    When I run "CREATE TABLE ${catalog}.${namespace:bronze}.stations USING iceberg AS SELECT * FROM loaded" in Spark
    # 2. Clean the trips
    When I run in Spark:
      """
      CREATE OR REPLACE TABLE ${catalog}.${namespace:silver}.trips USING iceberg PARTITIONED BY (days(started_at)) AS
      SELECT DISTINCT int(trip_id) AS trip_id, int(station_id) AS station_id,
             timestamp(started_at) AS started_at, int(minutes) AS minutes, lower(rider) AS rider
      FROM ${catalog}.${namespace:bronze}.trips
      WHERE int(minutes) >= 1
      """
    # 3. Keep what was reported
    When I run "ALTER TABLE ${catalog}.${namespace:silver}.trips CREATE OR REPLACE TAG reported" in Spark
    # 4. Apply the corrections
    When I run in Spark:
      """
      CREATE OR REPLACE TEMPORARY VIEW corrections AS
      SELECT inline(from_json('[]', 'array<struct<`action` string, `minutes` bigint, `trip_id` bigint>>'))
      """
    When I run in Spark:
      """
      MERGE INTO ${catalog}.${namespace:silver}.trips t USING corrections c ON t.trip_id = c.trip_id
          WHEN MATCHED AND c.action = 'void' THEN DELETE
          WHEN MATCHED THEN UPDATE SET t.minutes = c.minutes
      """
    # 5. Report by district
    When I run in Spark:
      """
      CREATE OR REPLACE TEMPORARY VIEW loaded AS
      SELECT inline(from_json('[]', 'array<struct<`district` string, `trips` long, `minutes` long>>'))
      """
    When I run "CREATE TABLE ${catalog}.${namespace:gold}.districts USING iceberg AS SELECT * FROM loaded" in Spark
    # Q1. Which three stations start the most trips?
    When I run in Spark:
      """
      SELECT station_id, count(*) AS trips FROM ${catalog}.${namespace:silver}.trips GROUP BY station_id ORDER BY trips DESC LIMIT 3
      """
    # Q2. By how many minutes did the corrections lower the total?
    When I run "SELECT sum(minutes) FROM ${catalog}.${namespace:silver}.trips VERSION AS OF 'reported'" in Spark
    Then Trino sees the same rows in "bronze.trips" as Spark
    Then Trino sees the same rows in "bronze.stations" as Spark
    Then Trino sees the same rows in "silver.trips" as Spark
    Then Trino sees the same rows in "gold.districts" as Spark
