"""The core statements of both labs, as a user would run them with PySpark.

A line that starts with TRINO asks the benchmark to run the rest of it there, and waits.
"""

import sys

from pyspark.sql import SparkSession


def trino(statement: str) -> None:
    print("TRINO", statement, flush=True)
    sys.stdin.readline()


def main() -> None:
    spark = SparkSession.builder.getOrCreate()
    cars = "lake.cars_demo.cars"
    data = spark.read.csv("s3a://lake/cars.csv", header=True, inferSchema=True, sep=";")
    spark.sql("CREATE NAMESPACE lake.cars_demo")
    data.writeTo(cars).tableProperty("write.format.default", "parquet").createOrReplace()
    for statement in (
        f"SELECT count(*) FROM {cars}",
        f"SELECT * FROM {cars} LIMIT 10",
        f"UPDATE {cars} SET Horsepower = Horsepower * 1.05 WHERE Cylinders = 8",
        f"SELECT * FROM {cars} WHERE Cylinders = 8",
        f"INSERT INTO {cars} VALUES ('Test Car XYZ', 28.5, 4, 140.0, 95.0, 2400, 16.5, 82, 'USA')",
        f"SELECT count(*) FROM {cars}",
        f"DELETE FROM {cars} WHERE Car = 'Test Car XYZ'",
        f"SELECT * FROM {cars}",
    ):
        spark.sql(statement).collect()
    trino(f"SELECT count(*) FROM {cars}")

    path = "s3a://lake/customers.csv"
    people = "lake.bronze.customers_upload"
    options = f"path '{path}', header 'true', inferSchema 'true'"
    for statement in (
        "CREATE NAMESPACE lake.bronze",
        f"CREATE TABLE lake.bronze.trap USING iceberg AS SELECT * FROM csv.`{path}`",
        "SELECT * FROM lake.bronze.trap",
        f"CREATE TEMPORARY VIEW raw USING csv OPTIONS ({options})",
        f"CREATE TABLE {people} USING iceberg AS SELECT * FROM raw",
    ):
        spark.sql(statement).collect()
    trino(f"SELECT * FROM {people} ORDER BY id LIMIT 10")
    trino(f"UPDATE {people} SET name = 'Surendra' WHERE id = 2")
    spark.sql(f"REFRESH TABLE {people}")
    print("DONE", spark.table(people).collect(), flush=True)


main()
