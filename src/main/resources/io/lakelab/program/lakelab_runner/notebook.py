"""IPython, with its errors and results led to the kit, and without its way to a shell."""

import ast
import contextlib
import os
import re
import sys
from collections.abc import Callable
from types import ModuleType
from typing import Any

from IPython.core.compilerop import CachingCompiler
from IPython.core.displayhook import DisplayHook
from IPython.core.interactiveshell import InteractiveShell
from IPython.lib.pretty import pretty
from traitlets.config import Config

from .errors import Errors
from .outputs import Outputs

# What a notebook installs comes from the lab's packages.
INSTALLS = re.compile(
    r"\s*(sudo\s+)?(\S*pip3?|(\S*python\S*|\{sys.executable})\s+-m\s+pip|uv\s+pip"
    r"|conda|mamba|apt|apt-get)(\s|$)"
)
ONLY_PRINTS = re.compile(r"\s*(ls|pwd|echo|head|tail|cat|wc|grep|which|\S+\s+--?version)(\s|$)")
BETWEEN_COMMANDS = re.compile(r"&&|\|\|?|;")
WRITES_A_FILE = re.compile(r"\s>>?(?![=&]|\s*/dev/null)")
INSTALLERS = {"pip", "conda", "mamba", "micromamba", "uv"}
SETTINGS = {"matplotlib", "autoreload", "aimport"}
SHELLS = {"sx", "system", "sc", "!", "script", "sh", "bash"}
TIMEIT_OPTIONS = re.compile(r"^(\s*-([nrp]\s*\d+|[tcqo]))*")


class _Compiler(CachingCompiler):
    """Gives a cell the name and the line numbers that it has in its file."""

    file = ""
    lines_before = 0

    def get_code_name(self, raw_code: str, transformed_code: str, number: int) -> str:
        return self.file

    def ast_parse(self, source: str, filename: str = "<unknown>", symbol: str = "exec") -> Any:
        padding = "\n" * self.lines_before if filename == self.file else ""
        return super().ast_parse(padding + source, filename, symbol)


class _LastValue(DisplayHook):
    def write_output_prompt(self) -> None:
        """There is no prompt."""

    def compute_format_data(self, result: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        self.shell.outputs.end_in(result)
        return {}, {}


class Shell(InteractiveShell):
    """Runs cells in the learner's `__main__`."""

    errors: Errors
    outputs: Outputs
    prepare: Callable[[ast.Module], ast.Module]
    ended_by: Callable[[BaseException], None]
    extensions: set[str]
    _cell: dict[str, Any]
    _searched = 0

    def run(self, cell: dict[str, Any]) -> None:
        code = cell["code"]
        self._cell, self._searched = cell, 0
        blank_lines = code[: len(code) - len(code.lstrip())].count("\n")
        self.compile.file = cell["file"]
        self.compile.lines_before = cell["line"] - 1 + blank_lines
        # A page in Markdown may show what Python's own prompt prints.
        self.outputs.as_text = pretty if ".ipynb" in cell["file"].lower() else repr
        self.ast_node_interactivity = "none" if cell["kind"] == "SCRIPT" else "last_expr"
        self.run_cell(code, store_history=True)

    def place_of(self, statement: str) -> tuple[str, int]:
        """The file and line of the cell's next statement that starts as this one does."""
        code = self._cell["code"]
        start = code.find(statement.partition("\n")[0], self._searched)
        self._searched = self._searched if start < 0 else start + 1
        return self._cell["file"], self._cell["line"] + code.count("\n", 0, self._searched)

    def init_user_ns(self) -> None:
        super().init_user_ns()
        self.user_ns.update(exit=sys.exit, quit=sys.exit)
        self.user_ns.pop("open", None)

    def transform_ast(self, node: Any) -> Any:
        return self.prepare(node)

    def showtraceback(self, *arguments: Any, **named: Any) -> None:
        error = sys.exc_info()[1]
        if error is not None:
            self.ended_by(error)

    def showsyntaxerror(self, *arguments: Any, **named: Any) -> None:
        self.showtraceback()

    def system(self, command: str) -> None:
        parts = BETWEEN_COMMANDS.split(re.sub(r"""'[^']*'|"[^"]*\"""", "_", command))
        is_harmless = all(
            (INSTALLS.match(part) or ONLY_PRINTS.match(part)) and not WRITES_A_FILE.search(part)
            for part in parts
        )
        if not is_harmless:
            self.errors.blocked(f"the command !{command}")
        else:
            self.outputs.passed_over()

    def getoutput(self, command: str, *arguments: Any, **named: Any) -> list[str]:
        self.errors.blocked(f"the output of the command !{command}")
        return []

    def run_line_magic(self, name: str, line: str, _stack_depth: int = 1) -> Any:
        if name in ("load_ext", "reload_ext"):
            self.extensions.update(line.split()[:1])
        elif name == "unload_ext":
            self.extensions.discard(line.strip())
        elif name in SETTINGS:
            pass
        elif name in INSTALLERS or name == "cd" and not os.path.isdir(line.strip("'\" ")):
            self.outputs.passed_over()
        elif name == "timeit":
            return self.run_line_magic("time", TIMEIT_OPTIONS.sub("", line), _stack_depth + 1)
        elif name in SHELLS or self.find_line_magic(name) is None:
            self.errors.blocked(f"the command %{name} {line}".strip())
        else:
            return super().run_line_magic(name, line, _stack_depth + 1)
        return None

    def run_cell_magic(self, name: str, line: str, cell: str) -> Any:
        if name in ("timeit", "python", "python3"):
            self.compile.lines_before += 1
            self.run_cell(cell)
            return None
        magic = self.find_cell_magic(name)
        if name in SHELLS or magic is None or magic.__module__.endswith(".script"):
            self.errors.blocked(f"the command %%{name}")
            return None
        self.compile.lines_before += 1
        return super().run_cell_magic(name, line, cell or "\n")

    def _tee(self, channel: str) -> Any:
        """IPython would keep all that is printed."""
        return contextlib.nullcontext()


def start(
    main: ModuleType,
    errors: Errors,
    outputs: Outputs,
    prepare: Callable[[ast.Module], ast.Module],
    ended_by: Callable[[BaseException], None],
) -> Shell:
    config = Config()
    config.HistoryManager.enabled = False
    shell: Shell = Shell.instance(
        config=config, user_module=main, compiler_class=_Compiler, displayhook_class=_LastValue
    )
    shell.errors, shell.outputs, shell.extensions = errors, outputs, set()
    shell.prepare, shell.ended_by = prepare, ended_by
    formatter = shell.display_formatter.ipython_display_formatter
    formatter.for_type(object, outputs.display)
    return shell
