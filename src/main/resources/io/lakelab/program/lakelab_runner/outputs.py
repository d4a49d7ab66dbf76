"""Keeps what a cell prints and shows: text, tables with their rows, pictures and its last value."""

import base64
import io
import itertools
import json
import re
import sys
from collections.abc import Callable, Sequence
from typing import Any

from pyspark.sql import DataFrame

from . import values
from .answers import Answers
from .errors import Errors
from .imports import Imports

DEFAULT_ROWS_SHOWN = 20
TEXT_BYTES_OF_A_CELL = 1 << 18
OTHER_BYTES_OF_A_CELL = 4 << 20
OTHER_BYTES_OF_A_RUN = 32 << 20
SCALAR = re.compile(r"string|boolean|date|binary|float|double|decimal.*|\w*int")
PANDAS_TYPES = {"i": "bigint", "u": "bigint", "f": "double", "b": "boolean", "M": "timestamp_ntz"}


class Printed(io.TextIOWrapper):
    """Standard output, which keeps as much as there is room for."""

    class _Beginning(io.BytesIO):
        room = TEXT_BYTES_OF_A_CELL

        def write(self, data: Any) -> int:
            self.room -= super().write(bytes(data[: self.room]))
            return len(data)

        def close(self) -> None:
            """The learner may close standard output; what it holds is still wanted."""

    def __init__(self) -> None:
        self._kept = self._Beginning()
        super().__init__(self._kept, encoding="utf-8", errors="replace", write_through=True)

    def drain(self) -> str:
        text = self._kept.getvalue().decode(errors="replace")
        self._kept.seek(0)
        self._kept.truncate()
        return text

    def make_room(self) -> None:
        self._kept.room = TEXT_BYTES_OF_A_CELL


class Outputs:
    """The outputs of the current cell, in order."""

    def __init__(self, job: dict[str, Any], errors: Errors, answers: Answers) -> None:
        self.answers = answers
        self.printed = Printed()
        self.rows_kept: int = job["rowsKept"]
        self.rows_shown: int = job["rowsShown"]
        self.as_text: Callable[[Any], str] = repr
        self._is_handout: bool = job["isHandout"]
        self._errors = errors
        self._outputs: list[dict[str, Any]] = []
        self._room_in_cell = OTHER_BYTES_OF_A_CELL
        self._room_in_run = OTHER_BYTES_OF_A_RUN
        self._already_shown: object = None
        self._frames = _class_of_frames()
        self._spark_show = self._frames.show

    def install(self, imports: Imports) -> None:
        def show(
            frame: DataFrame, n: Any = 20, truncate: Any = True, vertical: Any = False
        ) -> None:
            if type(n) is int and n >= 0 and type(truncate) in (bool, int):
                kept = max(n, self.rows_kept) if self._is_handout else n
                self._show(frame, n, kept, truncate, vertical)
            else:
                self._spark_show(frame, n, truncate, vertical)

        self.answers.install(self._frames)
        self._frames.show = show
        self._frames.display = lambda frame: self.display(frame)
        imports.after("pandas", _as_in_jupyter)
        imports.after("matplotlib", lambda module: setattr(module, "use", lambda *_, **__: None))
        imports.after("matplotlib.pyplot", self._without_a_display)

    def display(self, *things: Any, **options: Any) -> None:
        for thing in things:
            if not self._show_rich(thing):
                self.answers.shown(thing)
                print(thing if isinstance(thing, str) else self.as_text(thing))

    def passed_over(self) -> None:
        """Marks the place of what a command that is not run would have printed."""
        self._add("", {"kind": "passedOver"})

    def shown_already(self, thing: object) -> None:
        """A magic shows its result, and also returns it."""
        self._already_shown = thing

    def end_in(self, value: Any) -> None:
        """The value of a cell's last expression."""
        if value is self._already_shown:
            return
        if isinstance(value, DataFrame) and not self._is_handout:
            # Few notebooks are set to evaluate it, so a failure may be one that they never meet.
            with self._errors.forgiven():
                self.display(value)
        elif not self._show_rich(value):
            self.answers.shown(value)
            content = {}
            with self._errors.forgiven():
                content = {"kind": "value", "value": values.write(value)}
            self._add(self.as_text(value) + "\n", content)

    def drain(self) -> list[dict[str, Any]]:
        if "matplotlib.pyplot" in sys.modules:
            self._show_figures()
        self._end_text()
        outputs, self._outputs = self._outputs, []
        self.printed.make_room()
        self._room_in_cell = OTHER_BYTES_OF_A_CELL
        self._already_shown = None
        return outputs

    def _show_rich(self, thing: Any) -> bool:
        pandas, figures = sys.modules.get("pandas"), sys.modules.get("matplotlib.figure")
        if isinstance(thing, DataFrame):
            if thing.columns:
                self._show(thing, self.rows_shown, self.rows_kept, False, False)
        elif pandas and isinstance(thing, pandas.DataFrame | pandas.Series):
            self.answers.shown(thing)
            self._show_pandas(thing)
        elif figures and isinstance(thing, figures.Figure):
            self._show_figure(thing)
        elif hasattr(type(thing), "_lakelab_show"):
            thing._lakelab_show()
        else:
            return False
        return True

    def _show(self, frame: DataFrame, shown: int, kept: int, truncate: int, vertical: bool) -> None:
        """A page is compared with Spark's own text. A student's query is run only once."""
        rows, wanted = None, max(kept, self.answers.rows_wanted)
        with self._errors.forgiven():
            readable = _scalars_or_text(frame) if self._is_handout else frame
            rows = readable.take(wanted + 1)
        if rows is None:
            self._spark_show(frame, shown, truncate, vertical)
            return
        is_own_limit = kept == shown != DEFAULT_ROWS_SHOWN
        self.answers.shown(
            frame, rows if len(rows) <= wanted else None, kept if is_own_limit else None
        )
        columns = [
            {"name": name, "type": field.dataType.simpleString()}
            for name, field in zip(frame.columns, readable.schema.fields)
        ]
        width = 20 if truncate is True else int(truncate)
        if self._is_handout or vertical or sys.stdout is not self.printed:
            text = frame._jdf.showString(shown, width, vertical) + "\n"
        else:
            text = _box(frame.columns, rows, shown, width)
        style = "OTHER" if vertical else "SPARK"
        self.table(style, text, columns, rows[:kept], shown, more=len(rows) > kept)

    def _show_pandas(self, thing: Any) -> None:
        text = repr(thing) + "\n"
        with self._errors.forgiven():
            head = thing.head(self.rows_kept + 1)
            frame = head.to_frame() if head.ndim == 1 else head
            frame = frame.reset_index(allow_duplicates=True) if any(frame.index.names) else frame
            columns = [
                {"name": str(name), "type": PANDAS_TYPES.get(kind.kind, "string")}
                for name, kind in frame.dtypes.items()
            ]
            rows = frame.astype(object).where(frame.notna(), None).values.tolist()
            more = len(rows) > self.rows_kept
            self.table("OTHER", text, columns, rows[: self.rows_kept], len(rows), more=more)
            return
        print(text, end="")

    def table(
        self,
        style: str,
        text: str,
        columns: list[dict[str, str]],
        rows: Sequence[Any],
        shown: int,
        *,
        more: bool,
    ) -> None:
        """A result, of whose rows the text shows the first."""
        content = {"kind": "table", "style": style, "columns": columns, "more": more}
        self._add(text, {**content, "rows": values.write(rows), "shown": min(shown, len(rows))})

    def _without_a_display(self, pyplot: Any) -> None:
        def show(*arguments: Any, **named: Any) -> None:
            self._show_figures()

        pyplot.show = show

    def _show_figures(self) -> None:
        pyplot = sys.modules["matplotlib.pyplot"]
        for number in pyplot.get_fignums():
            self._show_figure(pyplot.figure(number))

    def _show_figure(self, figure: Any) -> None:
        with self._errors.forgiven():
            if self._room_in_cell > 0 and self._room_in_run > 0:
                png = io.BytesIO()
                figure.savefig(png, format="png", dpi=80, bbox_inches="tight")
                self._add("", {"kind": "picture", "png": base64.b64encode(png.getvalue()).decode()})
        if "matplotlib.pyplot" in sys.modules:
            sys.modules["matplotlib.pyplot"].close(figure)

    def _add(self, text: str, content: dict[str, Any]) -> None:
        """Past the limits, or while the code has redirected its output, only the text is left."""
        size = len(json.dumps(content))
        self._end_text()
        print(text, end="")
        fits = size <= min(self._room_in_cell, self._room_in_run)
        if content and fits and sys.stdout is self.printed:
            self._room_in_cell -= size
            self._room_in_run -= size
            self._outputs.append({**content, "text": self.printed.drain()})

    def _end_text(self) -> None:
        if text := self.printed.drain():
            self._outputs.append({"kind": "text", "text": text})


def _class_of_frames() -> Any:
    """In Spark 4, `DataFrame` is an interface."""
    try:
        from pyspark.sql.classic.dataframe import DataFrame as Classic
    except ImportError:
        return DataFrame
    return Classic


def _as_in_jupyter(pandas: Any) -> None:
    """At a terminal pandas leaves out the columns that do not fit."""
    pandas.set_option("display.max_columns", 20)


def _scalars_or_text(frame: DataFrame) -> DataFrame:
    """Spark spells out times and nested values itself, as a page has them."""
    numbered = frame.toDF(*(f"c{i}" for i in range(len(frame.columns))))
    return numbered.selectExpr(
        *(name if SCALAR.fullmatch(kind) else f"string({name})" for name, kind in numbered.dtypes)
    )


def _box(names: list[str], rows: list[Any], shown: int, width: int) -> str:
    def text(value: Any) -> str:
        cell = (
            "NULL" if value is None else str(value).lower() if type(value) is bool else str(value)
        )
        return cell[: max(0, width - 3)] + "..." if 0 < width < len(cell) else cell

    lines = [names, *([text(value) for value in row] for row in rows[:shown])]
    widths = [max(3, *map(len, column)) for column in zip(*lines)]
    pad = str.rjust if width > 0 else str.ljust
    head, *body = (
        "|" + "|".join(itertools.starmap(pad, zip(line, widths))) + "|" for line in lines
    )
    rule = "+" + "+".join("-" * size for size in widths) + "+"
    footer = [f"only showing top {shown} row{'s' * (shown != 1)}"] * (len(rows) > shown)
    return "\n".join([rule, head, rule, *body, rule, *footer, "", ""])
