"""Runs cells as a notebook or a shell would."""

import ast
import contextlib
import io
import os
import re
import shutil
import sys
import types
from typing import Any

from py4j.java_gateway import JavaMember
from pyspark.sql import DataFrame, SparkSession

from . import source
from .errors import Errors
from .redirect import Redirect

OUTPUT_KEPT = 1 << 18
HARMLESS_COMMAND = re.compile(
    r"!\s*(\S*pip3?|python3? -m pip|conda|mamba|ls|pwd|echo)\b"
    r"|%(pip|conda|(re)?load_ext|autoreload|matplotlib|config|env|ls|pwd|whos?|history)\b"
)


class Output(io.TextIOWrapper):
    """Keeps the beginning of what is printed, and drops the rest."""

    class _Beginning(io.BytesIO):
        def write(self, data: Any) -> int:
            super().write(bytes(data[: max(0, OUTPUT_KEPT - self.tell())]))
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


class Cells:
    """One learner's interpreter."""

    def __init__(self, job: dict[str, Any]) -> None:
        self._parameters = source.Parameters(job["parameters"], job["values"])
        self._rows_shown: int = job["rowsShown"]
        self._shows_all: bool = job["showsAll"]
        self._scratch = os.environ["TMPDIR"]
        self._wholes: list[str] = []
        self._errors = Errors()
        self._output = Output()
        self._names = self._new_main()
        self._errors.install()
        Redirect(job).install()
        if self._shows_all:
            self._keep_wholes()

    def run(self, cell: dict[str, Any]) -> dict[str, Any]:
        self._errors.files.add(cell["file"])
        with contextlib.redirect_stdout(self._output):
            try:
                if cell["kind"] == "SPARK_SQL":
                    self._sql(cell["code"], cell["variable"])
                else:
                    self._python(cell)
            except SystemExit as leaving:
                if leaving.__context__ is not None:
                    self._errors.stopped_by(leaving.__context__)
                elif leaving.code:
                    self._errors.stopped_by(leaving)
            except BaseException as error:
                self._errors.stopped_by(error)
                if isinstance(error, SyntaxError) and source.may_run_elsewhere(cell["code"], error):
                    self._errors.blocked(f"the syntax of {cell['file']}")
        if shutil.disk_usage(self._scratch).free == 0:
            self._errors.blocked("more scratch space")
        wholes, self._wholes = self._wholes, []
        return {"output": self._output.drain(), "wholes": wholes, **self._errors.drain()}

    def _keep_wholes(self) -> None:
        """Which rows `show(5)` picks is chance, so a page's five are looked for among them all."""
        call = JavaMember.__call__

        def showing(member: JavaMember, *arguments: Any) -> Any:
            shown = call(member, *arguments)
            if member.name == "showString" and "only showing top" in shown:
                self._wholes.append(call(member, self._rows_shown, *arguments[1:])[:OUTPUT_KEPT])
            return shown

        JavaMember.__call__ = showing

    def _python(self, cell: dict[str, Any]) -> None:
        file = cell["file"]
        if cell["kind"] == "SCRIPT":
            self._names = self._new_main()
            self._names["__file__"] = file
            sys.argv = [file]
        tree = self._parameters.visit(source.parse(cell["code"], file, cell["line"]))
        source.report_caught(tree, "_lakelab_caught")
        if "spark" not in self._names and source.expects(tree, "spark"):
            self._names["spark"] = self._session()
        if "sc" not in self._names and source.expects(tree, "sc"):
            self._names["sc"] = self._session().sparkContext
        last = (
            tree.body.pop()
            if cell["kind"] == "PYTHON" and tree.body and isinstance(tree.body[-1], ast.Expr)
            else None
        )
        exec(compile(tree, file, "exec"), self._names)
        if isinstance(last, ast.Expr):
            value = eval(compile(ast.Expression(last.value), file, "eval"), self._names)
            if isinstance(value, DataFrame):
                # A notebook may be set to show it. Unasked, only a handout pays for that.
                self._display(*([value] if self._shows_all else []))
            elif value is not None:
                print(repr(value))

    def _sql(self, statement: str, variable: str = "") -> DataFrame:
        frame = self._session().sql(statement)
        if variable:
            self._names[variable] = frame
        self._display(frame)
        return frame

    def _magic(self, line: str) -> DataFrame | None:
        if line.startswith("%sql "):
            return self._sql(line.removeprefix("%sql "))
        if not HARMLESS_COMMAND.match(line):
            self._errors.blocked(f"the command {line}")
        return None

    def _display(self, *values: Any) -> None:
        for value in values:
            if not isinstance(value, DataFrame):
                print(value)
            elif value.columns:
                value.show(self._rows_shown, truncate=False)

    def _new_main(self) -> dict[str, Any]:
        """A real module, since pickle and dataclasses look the code's names up in it."""
        main = types.ModuleType("__main__")
        shell = types.SimpleNamespace(
            run_cell_magic=lambda name, _, body: self._magic(f"%{name} {body}"),
            run_line_magic=lambda name, line: self._magic(f"%{name} {line}"),
            system=lambda command: self._magic(f"!{command}"),
        )
        vars(main).update(
            display=self._display,
            get_ipython=lambda: shell,
            _lakelab_magic=self._magic,
            _lakelab_caught=self._errors.caught,
        )
        sys.modules["__main__"] = main
        return vars(main)

    @staticmethod
    def _session() -> SparkSession:
        return SparkSession.builder.getOrCreate()
