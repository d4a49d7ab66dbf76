"""Reads a result of any kind as names and rows, and a DataFrame's plan for its order."""

import math
import re
import sys
from decimal import Decimal
from typing import Any

from pyspark.sql import DataFrame, Row

MOST_ROWS = 10_000
NOT_A_RESULT = re.compile(r"<.* at 0x\w+>|\[?<.*>\]?|Text\(.*", re.DOTALL)
PASSES_ORDER_ON = {"GlobalLimit", "LocalLimit", "Project", "SubqueryAlias", "View"}


def as_table(thing: Any, rows: list[Any] | None) -> tuple[list[str], list[Any]]:
    """The names and rows of a result. What is no result, such as a chart, has no names."""
    pandas = sys.modules.get("pandas")
    if isinstance(thing, DataFrame):
        return thing.columns, thing.take(
            MOST_ROWS + 1
        ) if rows is None and thing.columns else rows or []
    if hasattr(thing, "affected"):
        return [column["name"] for column in thing.columns], thing.rows
    if hasattr(thing, "to_pylist") and hasattr(thing, "column_names"):
        return thing.column_names, [
            list(row.values()) for row in thing[: MOST_ROWS + 1].to_pylist()
        ]
    if pandas and isinstance(thing, pandas.DataFrame | pandas.Series):
        head = thing.head(MOST_ROWS + 1)
        frame = head.to_frame() if head.ndim == 1 else head
        if any(frame.index.names) or frame.index.dtype.kind != "i":
            frame = frame.reset_index(allow_duplicates=True)
        cells = frame.astype(object).where(frame.notna(), None).values.tolist()
        return list(map(str, frame.columns)), cells
    thing = thing.tolist() if hasattr(thing, "tolist") else thing
    if isinstance(thing, Row):
        cells = [thing]
    elif isinstance(thing, dict):
        cells = [[key, *(own if isinstance(own, tuple) else [own])] for key, own in thing.items()]
    elif isinstance(thing, list | tuple | set | frozenset):
        cells = [own.values() if isinstance(own, dict) else own for own in thing]
        are_rows = all(isinstance(own, list | tuple | type({}.values())) for own in cells)
        cells = [list(own) if are_rows else [own] for own in cells]
    elif thing is None or NOT_A_RESULT.fullmatch(repr(thing)):
        return [], []
    else:
        cells = [[thing]]
    width = len(cells[0]) if cells else 1
    if any(len(row) != width for row in cells) or NOT_A_RESULT.fullmatch(repr(cells[:1])[1:-1]):
        return [], []
    return [f"column {number + 1}" for number in range(width)], cells


def is_table(thing: Any) -> bool:
    return (
        hasattr(thing, "shape")
        and thing.shape != ()
        or hasattr(type(thing), "_lakelab_show")
        or isinstance(thing, DataFrame)
    )


def rounded(value: Any, places: int | None) -> Any:
    """A number as a format with so many decimal places shows it."""
    if type(value) is tuple:
        return tuple(rounded(own, places) for own in value)
    if places is None or not isinstance(value, float | Decimal) or not math.isfinite(value):
        return value
    return Decimal(f"{value:.{places}f}")


def as_row(values: list[Any]) -> list[Any]:
    """The cells of one printed line."""
    spread = (own.values() if isinstance(own, dict) else own for own in values)
    rows = list | tuple | type({}.values())
    return [cell for own in spread for cell in (own if isinstance(own, rows) else [own])]


def reads_data(frame: DataFrame) -> bool:
    plan = frame._jdf.queryExecution().analyzed().toString()
    return re.search(r"\bRelation(V2)?\b|LogicalRDD", plan) is not None


def order_of(frame: DataFrame, count: int, first: int | None) -> dict[str, Any]:
    """How a result of so many rows is sorted, and whether its last row ties with the next."""
    node = frame._jdf.queryExecution().analyzed()
    is_limited = first is not None and first < count
    while node.nodeName() in PASSES_ORDER_ON:
        is_limited |= node.nodeName() == "GlobalLimit"
        node = node.children().head()
    if node.nodeName() != "Sort":
        return {}
    keys = [node.order().apply(i).child().toString() for i in range(node.order().size())]
    names = [re.sub(r"#\d+L?$", "", key) for key in keys]
    shown = next((i for i, name in enumerate(names) if name not in frame.columns), len(names))
    return {
        "isTopOfAnOrder": is_limited,
        "sortKeys": [frame.columns.index(name) for name in names[:shown]],
        "endsInATie": is_limited and _ties(frame, node, keys, min(count, first or count)),
    }


def _ties(frame: DataFrame, sort: Any, keys: list[str], limit: int) -> bool:
    columns = [sort.output().apply(i).toString() for i in range(sort.output().size())]
    if not limit or not set(keys) <= set(columns):
        return False
    session = frame.sparkSession
    sql = session._jvm.org.apache.spark.sql
    datasets = sql.Dataset if session.version.startswith("3.") else sql.classic.Dataset
    rows = DataFrame(datasets.ofRows(session._jsparkSession, sort), session).take(limit + 1)
    edge = {tuple(repr(row[columns.index(key)]) for key in keys) for row in rows[limit - 1 :]}
    return len(rows) > limit and len(edge) == 1 and rows[limit - 1] != rows[limit]
