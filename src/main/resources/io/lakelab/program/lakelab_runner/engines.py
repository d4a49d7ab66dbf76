"""Runs a statement on Spark or Trino, and shows its result."""

from collections.abc import Callable
from typing import Any, NamedTuple

from pyspark.sql import DataFrame, SparkSession

from . import results, values
from .channel import Channel
from .errors import Errors
from .outputs import Outputs
from .redirect import Redirect
from .time_limit import AGAIN_AFTER_SECONDS, TimeLimit

MOST_ROWS_FROM_TRINO = 100_000


class TrinoError(Exception):
    """Trino refused a statement."""


class Answer(NamedTuple):
    """What Trino gave. The text is what its CLI would print."""

    columns: list[dict[str, str]]
    rows: list[list[Any]]
    affected: int | None
    text: str
    is_cut: bool


class Engines:
    """One learner's sessions."""

    def __init__(
        self, kit: Channel, clock: TimeLimit, errors: Errors, outputs: Outputs, redirect: Redirect
    ) -> None:
        self._kit = kit
        self._clock = clock
        self._errors = errors
        self._outputs = outputs
        self._redirect = redirect
        self._in_use: tuple[str | None, str | None] = (None, None)

    @staticmethod
    def session() -> SparkSession:
        return SparkSession.builder.getOrCreate()

    def show_from_spark(self, statement: str) -> DataFrame:
        frame = self.session().sql(statement)
        self._outputs.display(frame)
        return frame

    def show_from_trino(self, statement: str) -> Answer:
        answer = self._ask(self.for_trino(statement), results.MOST_ROWS + 1, TrinoError)
        self.show(answer)
        return answer

    def show(self, answer: Answer) -> None:
        if answer.affected is None:
            self._outputs.answers.shown(answer)
            rows, shown = answer.rows[: self._outputs.rows_kept], self._outputs.rows_shown
            more = answer.is_cut or len(rows) < len(answer.rows)
            self._outputs.table("TRINO", answer.text, answer.columns, rows, shown, more=more)
        else:
            print(answer.text, end="")

    def for_trino(self, statement: str) -> str:
        return self._redirect.statement(statement, "'")

    def use_in_trino(self, catalog: str | None, schema: str | None) -> None:
        """Takes a connection's defaults. It may name a schema before that is made; USE may not."""
        if not catalog or (catalog, schema) == self._in_use:
            return
        real = self._redirect.catalog(catalog)
        with self._errors.forgiven():
            self._ask(f'USE "{real}".information_schema', 1, TrinoError)
            if schema:
                self._ask(f'USE "{real}"."{schema}"', 1, TrinoError)
            self._in_use = (catalog, schema)

    def all_from_trino(self, statement: str, error: Callable[[str], Exception]) -> Answer:
        answer = self._ask(statement, MOST_ROWS_FROM_TRINO + 1, error)
        if answer.is_cut:
            raise self._errors.unsupported(f"more than {MOST_ROWS_FROM_TRINO} rows from Trino")
        return answer

    def _ask(self, statement: str, most_rows: int, error: Callable[[str], Exception]) -> Answer:
        """The waits for Trino's start and for a turn with it are not the cell's."""
        self._clock.stop()
        answer = self._kit.ask_trino(statement, most_rows)
        self._clock.resume(answer["seconds"] or AGAIN_AFTER_SECONDS)
        if not answer["seconds"]:
            self._clock.run_out()
        if "causes" in answer:
            failure = error(answer["message"])
            self._errors.engine_failed("Trino", answer["causes"], failure)
            raise failure
        rows = values.read(answer["rows"])
        is_cut = answer["isCut"]
        return Answer(answer["columns"], rows, answer.get("affected"), answer["text"], is_cut)
