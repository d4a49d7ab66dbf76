"""Notes what goes wrong in a learner's code, even where the code swallows the exception."""

import contextlib
import errno
import os
import re
import sys
import traceback
from collections.abc import Iterable, Iterator
from typing import Any

import py4j.protocol
from py4j.protocol import Py4JJavaError

from .time_limit import OutOfTime

MOST = 20
LONGEST = 3000
LOOPBACK = {None, "", "127.0.0.1", "localhost", "::1", "0.0.0.0"}


class Unsupported(Exception):
    """The code asked for something that its own platform has, and that is not here."""


class Errors:
    """The errors of the current cell, and what the sandbox kept it from."""

    def __init__(self) -> None:
        self.files: set[str] = set()
        self._errors: list[dict[str, Any]] = []
        self._blocked: list[str] = []
        self._last_from_engine: BaseException | None = None
        self.place: tuple[str, int] | None = None

    def install(self) -> None:
        answer = py4j.protocol.get_return_value

        def watched(*arguments: Any, **named: Any) -> Any:
            try:
                return answer(*arguments, **named)
            except Py4JJavaError as error:
                # PySpark reads the name of a type by trial and error.
                if all(f.name != "_parse_datatype_string" for f in traceback.extract_stack()):
                    self.engine_failed("Spark", _java_causes(error), error)
                raise

        # PySpark wraps this function when a session starts, and so wraps the watch.
        py4j.protocol.get_return_value = watched
        sys.addaudithook(self._audit)
        sys.meta_path.append(self)

    def find_spec(self, name: str, path: object, target: object = None) -> None:
        """As the last import finder, this hears of a missing module even if it is caught."""
        callers = [
            frame.filename
            for frame in traceback.extract_stack()[:-1]
            if "importlib" not in frame.filename
        ]
        if callers and callers[-1] in self.files:
            self.blocked(f"the Python module {name}")

    def engine_failed(self, engine: str, causes: list[str], error: BaseException) -> None:
        """It counts as swallowed unless the cell then ends in it."""
        self._note(causes, traceback.extract_stack(), swallowed=True, engine=engine)
        self._last_from_engine = error

    def ran_out_of_time(self) -> None:
        cause = "TimeoutError: It ran out of time, and was interrupted here"
        self._note([cause], traceback.extract_stack(), swallowed=False)

    @contextlib.contextmanager
    def at(self, file: str, line: int) -> Iterator[None]:
        """Places the errors of a statement, which has no frame of its own."""
        self.place = (file, line)
        try:
            yield
        finally:
            self.place = None

    @contextlib.contextmanager
    def forgiven(self) -> Iterator[None]:
        """For work that the runner does unasked, whose failure is not the code's."""
        noted, blocked = list(self._errors), list(self._blocked)
        try:
            yield
        except Exception:
            self._errors, self._blocked = noted, blocked

    def stopped_by(self, error: BaseException) -> None:
        """The cell has ended in an exception."""
        if isinstance(error, SystemExit):
            if error.__context__ is None and not error.code:
                return
            error = error.__context__ or error
        if isinstance(error, OutOfTime):
            return
        if self._errors and self._last_from_engine in _chain(error):
            self._errors[-1]["swallowed"] = False
            return
        frames = list(traceback.extract_tb(error.__traceback__))
        message = str(error)
        if isinstance(error, SyntaxError) and error.filename:
            frames.append(traceback.FrameSummary(error.filename, error.lineno, ""))
            message = error.msg
        self._note([f"{type(error).__name__}: {message}"], frames, swallowed=False)
        if _is_sandbox(error):
            self.blocked(f"{type(error).__name__}: {error}")

    def caught(self) -> None:
        """The code is handling an exception, which may not be of its own making."""
        error = sys.exc_info()[1]
        if error is not None and _is_sandbox(error):
            cause = f"Caught: {type(error).__name__}: {error}"
            if all(noted["causes"] != [cause] for noted in self._errors):
                self._note([cause], traceback.extract_tb(error.__traceback__), swallowed=True)

    def unsupported(self, what: str) -> Unsupported:
        """An exception to raise, which is noted even if the code catches it."""
        self.blocked(what)
        return Unsupported(what)

    def blocked(self, what: str) -> None:
        if len(self._blocked) < MOST and what not in self._blocked:
            self._blocked.append(what[:200])

    def drain(self) -> dict[str, Any]:
        found = {"errors": self._errors, "blocked": self._blocked}
        self._errors, self._blocked = [], []
        return found

    def _note(
        self,
        causes: list[str],
        frames: Iterable[traceback.FrameSummary],
        *,
        swallowed: bool,
        engine: str = "Python",
    ) -> None:
        """An error from Java belongs to the call that led to it, not to the helper that made it."""
        own = [frame for frame in frames if frame.filename in self.files]
        callers = [frame for frame in own if frame.name in ("<module>", "main")]
        places = [(f.filename, f.lineno or 0) for f in (callers if swallowed and callers else own)]
        file, line = self.place or [("", 0), *places][-1]
        del self._errors[MOST:]
        self._errors.append(
            {
                "file": file,
                "line": line,
                "engine": engine,
                "causes": [cause[:LONGEST] for cause in causes],
                "swallowed": swallowed,
            }
        )

    def _audit(self, event: str, arguments: tuple[Any, ...]) -> None:
        if event == "socket.getaddrinfo" and arguments[0] not in LOOPBACK:
            self.blocked(f"a connection to {arguments[0]}")


def _chain(error: BaseException) -> list[BaseException]:
    """The error, and the one of Py4J's that PySpark raised it for."""
    return [error] if error.__context__ is None else [error, error.__context__]


def _java_causes(error: Py4JJavaError) -> list[str]:
    causes: list[str] = []
    cause = error.java_exception
    while cause is not None and len(causes) < MOST:
        causes.append(cause.toString())
        cause = cause.getCause()
    return causes


def _is_sandbox(error: BaseException) -> bool:
    """Whether the same code could well have worked on the learner's own machine."""
    if isinstance(error, FileNotFoundError):
        # PyArrow has the path in its message alone.
        path = str(error.filename or re.sub(r"^.*?'(.*)'.*", r"\1", str(error)))
        return os.path.isabs(path) or ":" in path
    if isinstance(error, OSError):
        return error.errno in (
            errno.EROFS,
            errno.ENOSPC,
            errno.EACCES,
            errno.EPERM,
            errno.ENETUNREACH,
            errno.ECONNREFUSED,
        )
    unset_variable = isinstance(error, KeyError) and traceback.extract_tb(error.__traceback__)[
        -1
    ].filename.endswith(("os.py", "<frozen os>"))
    return unset_variable or isinstance(error, ModuleNotFoundError | EOFError)
