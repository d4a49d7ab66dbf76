"""Finds a learner's answers: what a question's code shows, and what is named after the question."""

import ast
import copy
import re
import traceback
from typing import Any

from pyspark.sql import DataFrame, SparkSession

from . import prints, results, stand_ins, values
from .errors import Errors
from .results import MOST_ROWS

MOST_OF_A_QUESTION = 40
MOST_ROWS_UNLABELLED = 500
UNLABELLED = ""
COMMENT = re.compile(r"(?i)(?:--|/\*)[-#=*\s]*Q(?:uestion)?[ .#]*0*(\d{1,3}[a-z]?)\b")
MAKES_VIEW = re.compile(r"\bCREATE\s[\w\s]*?VIEW\s+`?(\w+)(?![\w.])", re.IGNORECASE)
WORKS_SOMETHING_OUT = re.compile(r"\.(?!DataFrame|Series)[a-z]\w*|\w\[|(?i:FROM\s+(?!VALUES)\w)")


class Answers:
    """The answers of the current cell."""

    def __init__(self, job: dict[str, Any], errors: Errors, names: dict[str, Any]) -> None:
        self._wanted: dict[str, str] = job["asked"]["names"]
        self._wants_plans: bool = job["asked"]["plans"]
        self._has_checks: bool = job["asked"]["checks"]
        self._reports: bool = job["isSolution"]
        self._has_questions = any(name.startswith("Q") for name in self._wanted.values())
        self.rows_wanted = MOST_ROWS_UNLABELLED if self._has_questions else 0
        self._errors = errors
        self._names = names
        self._cell: dict[str, Any] = {"answers": [], "code": "", "file": "", "line": 1}
        self._found: list[dict[str, Any]] = []
        self._answered: set[str] = set()
        self._given: dict[Any, list[Any]] = {}
        self._unwatched = ""
        self._last_frame: dict[str, Any] = {}
        self._mentions = re.compile(rf"(?i)\b({'|'.join(self._wanted) or '(?!)'})\b")

    def install(self, frames: Any) -> None:
        run = SparkSession.sql

        def sql(session: SparkSession, sqlQuery: str, *rest: Any, **named: Any) -> DataFrame:
            frame = run(session, sqlQuery, *rest, **named)
            self.event("SQL", sqlQuery)
            comment, view = COMMENT.search(sqlQuery), MAKES_VIEW.search(sqlQuery)
            if comment and (question := self._wanted.get("q" + comment[1].lower())):
                self._note(question, "SHOWN", frame)
            if view and (question := self._wanted.get(view[1].lower())):
                with self._errors.forgiven():
                    self._note(question, "VIEW", session.table(view[1]))
            return frame

        def watched(make_view: Any) -> Any:
            def view(frame: DataFrame, name: str) -> None:
                make_view(frame, name)
                if question := self._wanted.get(name.lower()):
                    self._note(question, "VIEW", frame)
                if self._reports:
                    columns = ", ".join(f"`{column}` {kind}" for column, kind in frame.dtypes)
                    self.event("VIEW", f"{name} {columns}")

            return view

        if self._has_checks:
            SparkSession.stop = lambda session: None
        if self._wanted or self._reports:
            SparkSession.sql = sql
            for method in ("createTempView", "createOrReplaceTempView", "registerTempTable"):
                setattr(frames, method, watched(getattr(frames, method)))

    def listeners(self) -> dict[str, Any]:
        """The globals that watched code calls."""
        return {
            "_lakelab_named": self._look_at_names,
            prints.GIVEN: prints.Listener(self._was_given),
            prints.PRINTED: prints.Listener(self._printed),
            prints.NAMED: prints.Listener(
                lambda value, name: self._assigned(name, value, self._cell["code"])
            ),
        }

    def watch(self, tree: ast.Module) -> None:
        """Listens to each print, and after each statement that may give a wanted name its value."""
        self._unwatched = ast.unparse(tree.body[-1]) if self._wanted and tree.body else ""
        for position in reversed(range(len(tree.body) - 1) if self._wanted else []):
            statement = tree.body[position]
            text = ast.unparse(statement)
            if self._mentions.search(text):
                call = ast.parse(f"_lakelab_named({text!r})").body[0]
                for node in ast.walk(call):
                    ast.copy_location(node, statement)
                tree.body.insert(position + 1, call)
        if self._wanted or self._cell["answers"]:
            prints.Prints(self._wanted).visit(tree)

    def start(self, cell: dict[str, Any]) -> None:
        self._cell = cell
        self._unwatched = cell["code"]
        self._given.clear()

    def finish(self) -> None:
        """A cell's last statement has no listener after it, which would hide its value."""
        self._look_at_names(self._unwatched)

    def drain(self) -> list[dict[str, Any]]:
        found, self._found = self._found, []
        for entry in found:
            if "lines" in entry:
                self._note_lines(entry["question"], entry["lines"])
            else:
                self._found.append(entry)
        found, self._found = self._found, []
        return found

    def event(self, kind: str, detail: str) -> None:
        if self._reports:
            self._found.append({"kind": "event", "text": "", "event": kind, "detail": detail})

    def shown(self, thing: Any, rows: list[Any] | None = None, first: int | None = None) -> None:
        """A result, with all its rows if they have been fetched, and how many were asked for."""
        for question in self._questions():
            if question or rows is not None or not isinstance(thing, DataFrame):
                self._note(question, "SHOWN", thing, rows, first)

    def _look_at_names(self, code: str) -> None:
        for name in {found.lower() for found in self._mentions.findall(code)}:
            spelling = next((own for own in self._names if own.lower() == name), name)
            self._assigned(name, self._names.get(spelling), code)

    def _assigned(self, name: str, value: Any, code: str) -> None:
        """A DataFrame is lazy, so it is read once, before a later task changes its tables."""
        if self._wanted[name].startswith("function "):
            with self._errors.forgiven():
                self._note(self._wanted[name], "VARIABLE", stand_ins.pickled(value))
        elif value is not self._last_frame.get(name) and not _is_a_query(value):
            self._last_frame[name] = value if isinstance(value, DataFrame) else None
            self._note(self._wanted[name], "VARIABLE", value, code=code)

    def _was_given(self, value: Any, site: Any) -> None:
        if value is not None:
            kept = copy.copy(value) if type(value) in (list, dict, set) else value
            self._given.setdefault(site, []).append(kept)

    def _printed(self, _: None, site: Any, words: str, places: int | None) -> None:
        """A print in a loop shows one row each time."""
        given = [results.rounded(value, places) for value in self._given.pop(site, [])]
        tables = list(filter(results.is_table, given))
        for question in self._questions() if given or words.strip() else []:
            if tables or not given:
                self._note(question, "SHOWN" if tables else "REMARK", (tables or [words])[-1])
                continue
            entry = {"question": question, "site": site, "lines": []}
            for position, old in enumerate(self._found):
                if (old.get("question"), old.get("site")) == (question, site):
                    entry = self._found.pop(position)
                    break
            entry["lines"] += [given] * (len(entry["lines"]) <= MOST_ROWS)
            self._found.append(entry)

    def _note_lines(self, question: str, lines: list[list[Any]]) -> None:
        is_text = all(len(line) == 1 and isinstance(line[0], str) for line in lines)
        is_one_value = len(lines) == len(lines[0]) == 1
        thing = lines[0][0] if is_one_value else list(map(results.as_row, lines))
        self._note(question, "PRINTED" if is_text else "SHOWN", thing)

    def _questions(self) -> list[str]:
        """Code answers for the question that calls it, and for its own until that has an answer."""
        own = [f.lineno for f in traceback.extract_stack() if f.filename == self._cell["file"]]
        place = self._errors.place
        found: list[str] = []
        for line in [place[1]] if place else own or [self._cell["line"]]:
            found += [
                stretch["question"]
                for stretch in self._cell["answers"]
                if stretch["firstLine"] <= (line or 0) <= stretch["lastLine"]
            ][:1]
        self._answered.update(found[:1])
        otherwise = [UNLABELLED] if self._has_questions else []
        return found[:1] + sorted(set(found) - self._answered) or otherwise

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
            if hasattr(type(thing), "_lakelab_show"):
                thing = getattr(thing, "_result", thing)
            names, cells = results.as_table(thing, rows)
            shown = len(cells) if first is None else min(first, len(cells))
            answer = {
                "kind": "answer",
                "text": "",
                "question": question,
                "source": source,
                "names": names,
                "rows": values.write(cells[:MOST_ROWS]),
                "first": shown,
                "isCut": shown > MOST_ROWS,
                "readsData": source != "REMARK"
                and bool(WORKS_SOMETHING_OUT.search(code or self._code_of(question))),
            }
            if names and isinstance(thing, DataFrame):
                answer["readsData"] = results.reads_data(thing)
                if self._wants_plans:
                    answer["plan"] = thing._jdf.queryExecution().executedPlan().toString()
                if self._reports and question:
                    answer.update(results.order_of(thing, len(cells), first))
            same = [old for old in self._found if old.get("question") == question]
            same = [old for old in same if old.get("source") == source]
            if len(same) >= MOST_OF_A_QUESTION:
                self._found.remove(same[0])
            if names and (question or len(cells) <= MOST_ROWS_UNLABELLED):
                self._found.append(answer)

    def _code_of(self, question: str) -> str:
        lines = enumerate(self._cell["code"].splitlines(), self._cell["line"])
        stretches = [own for own in self._cell["answers"] if own["question"] == question]
        return "\n".join(
            text
            for line, text in lines
            if not question or any(own["firstLine"] <= line <= own["lastLine"] for own in stretches)
        )


def _is_a_query(value: Any) -> bool:
    return isinstance(value, str) and re.search(r"(?is)\bSELECT\s.*\bFROM\b", value) is not None
