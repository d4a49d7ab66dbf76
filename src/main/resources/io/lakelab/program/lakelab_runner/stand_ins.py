"""Puts a student's functions, and DataFrames of their tables, into a replay of the solution."""

import base64
import contextlib
from typing import Any

from pyspark import cloudpickle
from pyspark.sql import DataFrame, SparkSession

_copies: list[tuple[str, bool, list[str]]] = []


def pickled(function: Any) -> str | None:
    """A function with the helpers and constants that it uses, as text."""
    return base64.b64encode(cloudpickle.dumps(function)).decode() if callable(function) else None


def define(variables: dict[str, Any], name: str, function: str) -> None:
    variables[name] = cloudpickle.loads(base64.b64decode(function))


def find(variables: dict[str, Any], table: str, names: list[str]) -> None:
    """Notes the variables and temp views of these names that hold the table's rows."""
    _copies.clear()
    spark = SparkSession.builder.getOrCreate()
    views = spark._jsparkSession.sessionState().catalog()
    frames = [(name, False, variables.get(name)) for name in names] + [
        (name, True, spark.table(name)) for name in names if views.getTempView(name).isDefined()
    ]
    for name, is_view, frame in frames:
        with contextlib.suppress(Exception):
            if isinstance(frame, DataFrame):
                rows = spark.table(table).select(*(f"`{column}`" for column in frame.columns))
                if rows.exceptAll(frame).union(frame.exceptAll(rows)).isEmpty():
                    _copies.append((name, is_view, frame.columns))


def replace(variables: dict[str, Any], table: str) -> None:
    """Gives those the rows that the table has now."""
    spark = SparkSession.builder.getOrCreate()
    for name, is_view, columns in _copies:
        rows = spark.table(table).select(*(f"`{column}`" for column in columns)).localCheckpoint()
        if is_view:
            rows.createOrReplaceTempView(name)
        else:
            variables[name] = rows
