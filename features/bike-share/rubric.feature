@rubric
Feature: Marks for bike-share
  A scenario with points is a check. Its expected rows come from running the solution, and so
  follow each edit to it. "lakelab steps" lists what else a check can say.

  Rule: 1. Land the files
    Handout: 1. Land the files

    @points:4
    Scenario: 1: bronze.trips has the right rows
      Then table "bronze.trips" is as the solution leaves it after "1. Land the files"

    @points:4
    Scenario: 1: bronze.stations has the right rows
      Then table "bronze.stations" is as the solution leaves it after "1. Land the files"

    @points:0.5
    Scenario: 1: The table is called bronze.trips
      Then table "bronze.trips" exists

    @points:0.5
    Scenario: 1: bronze.trips has the right columns and types
      Then table "bronze.trips" has the solution's columns after "1. Land the files"

    @points:0.5
    Scenario: 1: The table is called bronze.stations
      Then table "bronze.stations" exists

    @points:0.5
    Scenario: 1: bronze.stations has the right columns and types
      Then table "bronze.stations" has the solution's columns after "1. Land the files"

  Rule: 2. Clean the trips
    Handout: 2. Clean the trips

    @points:19
    Scenario: 2: silver.trips has the right rows
      Then table "silver.trips" is as the solution leaves it after "2. Clean the trips"

    @points:2
    Scenario: 2: The table is called silver.trips
      Then table "silver.trips" exists

    @points:2
    Scenario: 2: silver.trips has the right columns and types
      Then table "silver.trips" has the solution's columns after "2. Clean the trips"

    @points:2
    Scenario: 2: silver.trips is partitioned by days(started_at)
      Then table "silver.trips" is partitioned by "days(started_at)"

  Rule: 3. Keep what was reported
    Handout: 3. Keep what was reported

    @points:5
    Scenario: 3: The tag reported of silver.trips has the right rows
      Then the tag "reported" of table "silver.trips" is as the solution leaves it after "3. Keep what was reported"

  Rule: 4. Apply the corrections
    Handout: 4. Apply the corrections

    @points:20
    Scenario: 4: silver.trips has the right rows
      Then table "silver.trips" is as the solution leaves it after "4. Apply the corrections"

  Rule: 5. Report by district
    Handout: 5. Report by district

    @points:15
    Scenario: 5: gold.districts has the right rows
      Then table "gold.districts" is as the solution leaves it after "5. Report by district"

    @points:2.5
    Scenario: 5: The table is called gold.districts
      Then table "gold.districts" exists

    @points:2.5
    Scenario: 5: gold.districts has the right columns and types
      Then table "gold.districts" has the solution's columns after "5. Report by district"

  Rule: Q1. Which three stations start the most trips?
    Handout: Q1. Which three stations start the most trips?

    @points:10
    Scenario: Q1: The answer
      Then the answer to "Q1" is the solution's

  Rule: Q2. By how many minutes did the corrections lower the total?
    Handout: Q2. By how many minutes did the corrections lower the total?

    @points:10
    Scenario: Q2: The answer
      Then the answer to "Q2" is the solution's
