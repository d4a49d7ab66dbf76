"""Values as JSON that keeps their types. The kit's `OutputJson` is the other half."""

import base64
import datetime
import decimal
from collections.abc import Callable
from typing import Any

DEEPEST = 30

READERS: dict[str, Callable[[Any], Any]] = {
    "double": float,
    "decimal": decimal.Decimal,
    "date": datetime.date.fromisoformat,
    "dateTime": datetime.datetime.fromisoformat,
    "instant": lambda text: datetime.datetime.fromisoformat(text + "+00:00"),
    "binary": base64.b64decode,
    "map": lambda pairs: {_hashable(read(key)): read(value) for key, value in pairs},
}


def write(value: Any, depth: int = 0) -> Any:
    """A value of a type that a table cannot hold is written as its text."""
    if type(value).__module__ == "numpy" and hasattr(value, "tolist"):
        value = value.tolist()
    if value is None or isinstance(value, bool | int) and abs(value) < 1 << 63:
        return value
    if isinstance(value, float):
        return {"double": repr(value).replace("inf", "Infinity").replace("nan", "NaN")}
    if isinstance(value, int) or isinstance(value, decimal.Decimal) and value.is_finite():
        return {"decimal": str(decimal.Decimal(value))}
    if isinstance(value, datetime.datetime):
        if value.tzinfo is None:
            return {"dateTime": value.isoformat()}
        return {"instant": value.astimezone(datetime.timezone.utc).replace(tzinfo=None).isoformat()}
    if isinstance(value, datetime.date):
        return {"date": value.isoformat()}
    if isinstance(value, bytes | bytearray):
        return {"binary": base64.b64encode(value).decode()}
    if isinstance(value, list | tuple | set | frozenset) and depth < DEEPEST:
        return [write(element, depth + 1) for element in value]
    if isinstance(value, dict) and depth < DEEPEST:
        return {"map": [[write(part, depth + 1) for part in pair] for pair in value.items()]}
    return str(value).encode(errors="replace").decode()


def read(node: Any) -> Any:
    if isinstance(node, list):
        return [read(element) for element in node]
    if isinstance(node, dict):
        ((kind, content),) = node.items()
        return READERS[kind](content)
    return node


def _hashable(key: Any) -> Any:
    return tuple(map(_hashable, key)) if isinstance(key, list) else key
