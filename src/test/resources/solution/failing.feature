@rubric
Feature: Each check against a solution can fail
  Each holds for shop.py. For wrong.py it fails, with the words in the comment below it.

  @points:1
  Scenario: rows
    Then table "shop.orders" is as the solution leaves it after "1. Load"
    # shop.orders, as written by wrong.py

  @points:1
  Scenario: columns
    Then table "shop.orders" has the solution's columns after "1. Load"
    # id should be a whole number, and is string

  @points:1
  Scenario: tag
    Then the tag "loaded" of table "shop.orders" is as the solution leaves it after "1. Load"
    # shop.orders has no tag or branch loaded

  @points:1
  Scenario: view
    Then temp view "dear" is the solution's
    # temp view dear

  @points:1
  Scenario: function
    Then the answer to "3. Tax" is the solution's
    # The answer to 3. Tax

  @points:1
  Scenario: order
    Then the answer to "Q1" is the solution's, in the same order
    # Q1

  @points:1
  Scenario: tolerance
    Then the answer to "Q2" is the solution's, within 0.01
    # The answer to Q2

  @points:1
  Scenario: plan
    Then the plan of the answer to "Q1" includes "Sort ["
    # has no Sort [
