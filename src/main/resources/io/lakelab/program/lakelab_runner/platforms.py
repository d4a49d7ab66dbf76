"""Stands in for what Databricks and Colab give a notebook."""

import functools
import re
import shutil
from collections.abc import Callable
from pathlib import Path
from typing import Any

from . import sql_text
from .errors import Errors
from .files import Files
from .imports import Imports
from .rewrite import Parameters

CREATE_WIDGET = re.compile(
    r"""(?is)CREATE\s+WIDGET\s+\w+\s+`?(\w+)`?\s+DEFAULT\s+(['"])(.*?)\2.*"""
)
REMOVE_WIDGET = re.compile(r"(?is)REMOVE\s+WIDGET\s.*")


class StandIn:
    """Has some of a platform's members. The lack of another is not the learner's mistake."""

    def __init__(self, name: str, errors: Errors, **members: Any) -> None:
        vars(self).update(members, _name=name, _errors=errors)

    def __getattr__(self, member: str) -> Any:
        if member.startswith("_"):
            raise AttributeError(member)
        raise self._errors.unsupported(f"{self._name}.{member}")


def _nothing(*arguments: Any, **named: Any) -> None:
    """What the call sets up is not needed here."""


def _secret(parameters: Parameters, errors: Errors, name: str) -> str:
    value = parameters.value_for(name)
    if value is None:
        errors.blocked(f"the value of the secret {name}")
    return value or name


class Databricks:
    """`dbutils`, and the widgets that it shares with SQL."""

    def __init__(self, parameters: Parameters, errors: Errors) -> None:
        self._parameters = parameters
        self._errors = errors
        self._widgets: dict[str, str] = {}
        makers = dict.fromkeys(["text", "dropdown", "combobox", "multiselect"], self._make)
        self.dbutils = StandIn(
            "dbutils",
            errors,
            widgets=StandIn(
                "dbutils.widgets",
                errors,
                **makers,
                get=self._get,
                getArgument=lambda name, default=None: self._get(name),
                getAll=lambda: {name: self._get(name) for name in self._widgets},
                remove=_nothing,
                removeAll=_nothing,
            ),
            secrets=StandIn(
                "dbutils.secrets", errors, get=lambda scope, key: _secret(parameters, errors, key)
            ),
            library=StandIn("dbutils.library", errors, restartPython=_nothing),
            fs=StandIn("dbutils.fs", errors),
        )

    def in_spark_sql(self, statement: str) -> str | None:
        """A statement with its widgets' values, or nothing if it only makes or removes one."""
        if widget := CREATE_WIDGET.fullmatch(statement):
            self._make(widget[1], widget[3])
        if widget or REMOVE_WIDGET.fullmatch(statement):
            return None

        def text(name: re.Match[str]) -> str:
            return self._get(name[1]) if name[1] in self._widgets else name[0]

        def literal(name: re.Match[str]) -> str:
            return sql_text.literal(self._get(name[1])) if name[1] in self._widgets else name[0]

        statement = re.sub(r"(?i)^USE\s+CATALOG\s+(?=\S)", "USE ", statement)
        statement = re.sub(r"\$\{(\w+)}", text, statement)
        return sql_text.replace_in_code(statement, sql_text.PARAMETER, literal)

    def _make(self, name: str, defaultValue: str = "", *rest: Any, **named: Any) -> None:
        self._widgets.setdefault(name, defaultValue)

    def _get(self, name: str) -> str:
        """What the learner typed into a widget is not in their code."""
        value = self._widgets.get(name) or self._parameters.value_for(name)
        if value is None:
            self._errors.blocked(f"the value of the widget {name}")
        return value or ""


class Colab:
    """`google.colab`, and `findspark`, with which its notebooks find Spark."""

    def __init__(self, parameters: Parameters, errors: Errors, files: Files) -> None:
        self._errors = errors
        self._files = files
        self._modules: dict[str, dict[str, Callable[..., Any]]] = {
            "userdata": {"get": lambda key: _secret(parameters, errors, key)},
            "drive": {"mount": _nothing, "flush_and_unmount": _nothing},
            "files": {"upload": self._upload, "download": _nothing},
            "auth": {"authenticate_user": _nothing},
        }

    def install(self, imports: Imports) -> None:
        imports.provide_namespace("google")
        imports.provide("google.colab", self._fill_package)
        for name, members in self._modules.items():
            imports.provide(f"google.colab.{name}", functools.partial(self._fill, members))
        finding = {"init": _nothing, "find": _nothing, "add_packages": _nothing}
        imports.provide("findspark", functools.partial(self._fill, finding))

    def _fill_package(self, package: Any) -> None:
        for name in self._modules:
            __import__(f"google.colab.{name}")
        self._fill({}, package)

    def _fill(self, members: dict[str, Any], module: Any) -> None:
        vars(module).update(members, __getattr__=StandIn(module.__name__, self._errors).__getattr__)

    def _upload(self, target_dir: str = "") -> dict[str, bytes]:
        """The learner picks the lab's data files."""
        if len(self._files.data) != 1:
            self._errors.blocked("the choice of a file in files.upload()")
        Path(target_dir).mkdir(parents=True, exist_ok=True)
        uploaded = {}
        for file in self._files.data:
            target = Path(target_dir, Path(file["name"]).name)
            shutil.copyfile(file["copy"], target)
            uploaded[str(target)] = target.read_bytes()
        return uploaded
