"""Finds a learner's answers: what a question's code shows, and what is named after the question."""

import ast
import builtins
import re
import sys
import traceback
from collections.abc import Callable
from typing import Any

from pyspark import SparkContext
from pyspark.sql import DataFrame, Row, SparkSession

from . import values
from .errors import Errors

MOST_ROWS = 10_000
MOST_OF_A_QUESTION = 8
COMMENT = re.compile(r"--[-#=* \t]*(?:Q|Question *)0*(\d{1,3}[a-z]?)\b", re.IGNORECASE)
WORKS_SOMETHING_OUT = re.compile(r"\.(?!DataFrame|Series)[a-z]\w*|\w\[|(?i:FROM\s+(?!VALUES)\w)")
NOT_A_RESULT = re.compile(r"<.* at 0x\w+>|\[?<.*>\]?|Text\(.*", re.DOTALL)
PASSES_ORDER_ON = {"GlobalLimit", "LocalLimit", "Project", "SubqueryAlias", "View"}


class Answers:
    """The answers of the current cell."""

    def __init__(self, job: dict[str, Any], errors: Errors, names: dict[str, Any]) -> None:
        self._wanted: dict[str, str] = job["asked"]["names"]
        self._wants_plans: bool = job["asked"]["plans"]
        self._reports: bool = job["isSolution"]
        self._errors = errors
        self._names = names
        self._cell: dict[str, Any] = {"answers": [], "code": "", "file": "", "line": 1}
        self._found: list[dict[str, Any]] = []
        self._unwatched = ""
        self._last_value: dict[str, Any] = {}
        self._mentions = re.compile(rf"(?i)\b({'|'.join(self._wanted) or '(?!)'})\b")

    def install(self, frames: Any) -> None:
        run, make_view = SparkSession.sql, frames.createOrReplaceTempView

        def sql(session: SparkSession, sqlQuery: str, *rest: Any, **named: Any) -> DataFrame:
            frame = run(session, sqlQuery, *rest, **named)
            self.event("SQL", sqlQuery)
            comment = COMMENT.search(sqlQuery)
            if comment and (question := self._wanted.get("q" + comment[1].lower())):
                self._note(question, "SHOWN", frame)
            return frame

        def view(frame: DataFrame, name: str) -> None:
            make_view(frame, name)
            columns = ", ".join(f"`{column}` {kind}" for column, kind in frame.dtypes)
            self.event("VIEW", f"{name} {columns}")

        if self._wanted or self._reports:
            SparkSession.sql = sql
        if self._reports:
            frames.createOrReplaceTempView = view

    def watch(self, tree: ast.Module, listener: str) -> None:
        """Has the listener called after each statement that may give a wanted name its value."""
        self._unwatched = ast.unparse(tree.body[-1]) if self._wanted and tree.body else ""
        for position in reversed(range(len(tree.body) - 1) if self._wanted else []):
            statement = tree.body[position]
            text = ast.unparse(statement)
            if self._mentions.search(text):
                call = ast.parse(f"{listener}({text!r})").body[0]
                for node in ast.walk(call):
                    ast.copy_location(node, statement)
                tree.body.insert(position + 1, call)

    def start(self, cell: dict[str, Any]) -> None:
        self._cell = cell
        self._unwatched = cell["code"]

    def finish(self) -> None:
        """A cell's last statement has no listener after it, which would hide its value."""
        self.look_at_names(self._unwatched)

    def drain(self) -> list[dict[str, Any]]:
        found, self._found = self._found, []
        return found

    def event(self, kind: str, detail: str) -> None:
        if self._reports:
            self._found.append({"kind": "event", "text": "", "event": kind, "detail": detail})

    def shown(self, thing: Any, rows: list[Any] | None = None, first: int | None = None) -> None:
        """A result, with all its rows if they have been fetched, and how many were asked for."""
        if question := self._question():
            self._note(question, "SHOWN", thing, rows, first)

    def printer(self) -> Callable[..., None]:
        """`print`, which a UDF's own process gets as it was."""
        note = self._printed

        class Print:
            def __call__(self, *things: Any, **named: Any) -> None:
                builtins.print(*things, **named)
                note(things)

            def __reduce__(self) -> Any:
                return getattr, (builtins, "print")

        return Print()

    def look_at_names(self, code: str) -> None:
        """A DataFrame is lazy, so it is read now, before a later task changes its tables."""
        for name in {found.lower() for found in self._mentions.findall(code)}:
            value = next(
                (self._names[own] for own in (name, name.upper()) if own in self._names), None
            )
            if value is not self._last_value.get(name) and not _is_a_query(value):
                self._last_value[name] = value
                self._note(self._wanted[name], "VARIABLE", value, code=code)
            makes_view = re.search(rf"(?i)view\W+(name\W+)?{name}\b|(-v|--save)\s+{name}\b", code)
            if makes_view and SparkContext._active_spark_context is not None:
                with self._errors.forgiven():
                    frame = SparkSession.builder.getOrCreate().table(name)
                    self._note(self._wanted[name], "VIEW", frame)

    def _printed(self, things: tuple[Any, ...]) -> None:
        results = [thing for thing in things if not isinstance(thing, str)]
        if things and (question := self._question()):
            if len(results) == 1:
                self._note(question, "SHOWN", results[0])
            else:
                self._note(question, "PRINTED", " ".join(map(str, things)))

    def _question(self) -> str | None:
        """A helper answers for the question that calls it, and `main()` for none."""
        if not self._cell["answers"]:
            return None
        own = [f.lineno for f in traceback.extract_stack() if f.filename == self._cell["file"]]
        place = self._errors.place
        for line in [place[1]] if place else own or [self._cell["line"]]:
            for stretch in self._cell["answers"]:
                if stretch["firstLine"] <= (line or 0) <= stretch["lastLine"]:
                    return str(stretch["question"])
        return None

    def _note(
        self,
        question: str,
        source: str,
        thing: Any,
        rows: list[Any] | None = None,
        first: int | None = None,
        code: str | None = None,
    ) -> None:
        with self._errors.forgiven():
            thing = (
                getattr(thing, "_result", thing) if hasattr(type(thing), "_lakelab_show") else thing
            )
            names, cells = _as_table(thing, rows)
            answer = {
                "kind": "answer",
                "text": "",
                "question": question,
                "source": source,
                "names": names,
                "rows": values.write(cells[:MOST_ROWS]),
                "first": len(cells) if first is None else first,
                "isCut": len(cells) > MOST_ROWS,
                "readsData": bool(WORKS_SOMETHING_OUT.search(code or self._code_of(question))),
                **(self._of_its_plan(thing) if isinstance(thing, DataFrame) else {}),
            }
            same = [old for old in self._found if old.get("question") == question]
            if len(same) >= MOST_OF_A_QUESTION:
                self._found.remove(same[0])
            if names:
                self._found.append(answer)

    def _code_of(self, question: str) -> str:
        lines = enumerate(self._cell["code"].splitlines(), self._cell["line"])
        stretches = [own for own in self._cell["answers"] if own["question"] == question]
        return "\n".join(
            text
            for line, text in lines
            if any(own["firstLine"] <= line <= own["lastLine"] for own in stretches)
        )

    def _of_its_plan(self, frame: DataFrame) -> dict[str, Any]:
        execution = frame._jdf.queryExecution()
        node = execution.analyzed()
        reads = re.search(r"\bRelation(V2)?\b|LogicalRDD", node.toString()) is not None
        is_limited, keys = False, []
        while self._reports and node.nodeName() in PASSES_ORDER_ON:
            is_limited |= node.nodeName() == "GlobalLimit"
            node = node.children().head()
        is_sorted = self._reports and node.nodeName() == "Sort"
        for position in range(node.order().size() if is_sorted else 0):
            key = re.sub(r"#\d+L?$", "", node.order().apply(position).child().toString())
            if key not in frame.columns:
                break
            keys.append(frame.columns.index(key))
        return {
            "readsData": reads,
            "isTopOfAnOrder": is_limited and is_sorted,
            "sortKeys": keys,
            "plan": execution.executedPlan().toString() if self._wants_plans else "",
        }


def _is_a_query(value: Any) -> bool:
    return isinstance(value, str) and re.search(r"(?is)\bSELECT\s.*\bFROM\b", value) is not None


def _as_table(thing: Any, rows: list[Any] | None) -> tuple[list[str], list[Any]]:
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
