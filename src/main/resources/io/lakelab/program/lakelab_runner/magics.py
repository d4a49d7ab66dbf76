"""`%sql`, `%%sql`, `%%sparksql` and `%%trino`, with the options of the tools that have them."""

import functools
import re
from collections.abc import Callable, Iterator
from typing import Any

from IPython.core.magic import needs_local_scope, no_var_expand
from pyspark.sql import DataFrame, SparkSession

from . import sql_text
from .engines import Answer, Engines
from .errors import Errors
from .outputs import Outputs
from .platforms import Databricks, StandIn

# Each option, what it sets, and whether a value follows it.
OPTIONS_OF_SQL = {
    **dict.fromkeys(["--var", "-v"], ("variable", True)),
    **dict.fromkeys(["--limit", "-l", "--with", "-w", "--alias", "-A"], ("unused", True)),
    **dict.fromkeys(["--save", "-S"], ("view", True)),
    **dict.fromkeys(["--no-execute", "-N"], ("quiet", False)),
    **dict.fromkeys(["--file", "-f"], ("file", True)),
}
OPTIONS_OF_SPARKSQL = {
    **dict.fromkeys(["--view", "-v"], ("view", True)),
    **dict.fromkeys(["--limit", "-l"], ("unused", True)),
    **dict.fromkeys(["--cache", "-c", "--eager", "-e"], ("cache", False)),
}
OPTION = re.compile(r"[ \t]*(--?[A-Za-z][\w-]*)")
VALUE = re.compile(r"[ \t=]+(\S+)")
ASSIGNMENT = re.compile(r"\s*(\w+)\s*=?\s*<<")
WORD = re.compile(r"[ \t]*([A-Za-z_]\w*|[\w+]+://\S*)(?=\s|$)")


class ResultSet(StandIn):
    """What jupysql returns. Its rows are fetched when they are first wanted."""

    def __init__(
        self, errors: Errors, result: DataFrame | Answer, show: Callable[[], None]
    ) -> None:
        super().__init__("jupysql's ResultSet", errors, _result=result, _show=show)
        if isinstance(result, Answer):
            self.keys = self.field_names = [column["name"] for column in result.columns]
        else:
            self.keys = self.field_names = result.columns

    @functools.cached_property
    def _rows(self) -> list[Any]:
        if not isinstance(self._result, Answer):
            return list(self._result.collect())
        if self._result.is_cut:
            raise self._errors.unsupported("all the rows of a large result of a Trino magic")
        return list(map(tuple, self._result.rows))

    def _lakelab_show(self) -> None:
        self._show()

    def __iter__(self) -> Iterator[Any]:
        return iter(self._rows)

    def __len__(self) -> int:
        return len(self._rows)

    def __getitem__(self, index: Any) -> Any:
        if isinstance(index, str):
            return {row[0]: row for row in self._rows}[index]
        return self._rows[index]

    def __str__(self) -> str:
        return str(self.DataFrame())

    def dict(self) -> Any:
        return {key: tuple(row[i] for row in self._rows) for i, key in enumerate(self.keys)}

    def dicts(self) -> Iterator[Any]:
        return ({key: value for key, value in zip(self.keys, row)} for row in self._rows)

    def DataFrame(self) -> Any:
        import pandas

        return pandas.DataFrame(list(map(tuple, self._rows)), columns=self.keys)


class SqlMagics:
    """One notebook's SQL magics."""

    def __init__(
        self,
        shell: Any,
        engines: Engines,
        errors: Errors,
        outputs: Outputs,
        databricks: Databricks,
        *,
        goes_on: bool,
    ) -> None:
        self._shell = shell
        self._engines = engines
        self._errors = errors
        self._outputs = outputs
        self._databricks = databricks
        self._goes_on = goes_on
        self._connection = "spark"
        self._defaults: list[str | None] = [None, None]

    def install(self) -> None:
        for name, run in {
            "sql": self._sql,
            "sparksql": self._sparksql,
            "spark_sql": self._sparksql,
            "trino": self._trino,
        }.items():
            self._shell.register_magic_function(self._magic(run), "line_cell", name)

    def _magic(self, run: Callable[[str, str | None, dict[str, Any]], Any]) -> Any:
        def magic(line: str, cell: str | None = None, local_ns: Any = None) -> Any:
            result = run(line, cell, {**self._shell.user_ns, **(local_ns or {})})
            self._outputs.shown_already(result)
            return result

        return needs_local_scope(no_var_expand(magic))

    def _sql(self, line: str, cell: str | None, names: dict[str, Any]) -> Any:
        options, rest = self._options(self._connect(_rendered(line, names), names), OPTIONS_OF_SQL)
        text = _filled(rest, names) if cell is None else rest + "\n" + _rendered(cell, names)
        if assignment := ASSIGNMENT.match(text):
            more, text = self._options(text[assignment.end() :], OPTIONS_OF_SQL)
            options.update(more, variable=assignment[1])
        if "file" in options:
            with open(options["file"], encoding="utf-8") as file:
                text = _rendered(file.read(), names) + "\n" + text
        settings = self._shell.config.SqlMagic
        if "sql" in self._shell.extensions:
            # ipython-sql, from which jupysql comes, has the same name and other spellings.
            text = sql_text.replace_in_code(
                _filled(
                    re.sub(r"(?<!\w)\$(\w+)", lambda m: str(names.get(m[1], m[0])), text), names
                ),
                sql_text.PARAMETER,
                lambda name: sql_text.literal(names[name[1]]) if name[1] in names else name[0],
            )
        result = self._run(self._connection, text, options)
        if isinstance(result, DataFrame):
            self._shell.user_ns["_sqldf"] = result
        is_jupysql = assignment or "sql" in self._shell.extensions
        if result is not None and (is_jupysql or isinstance(result, Answer)):
            result = result if settings.get("lazy_execution") else self._result_set(result)
            result = result.DataFrame() if settings.get("autopandas") else result
        return self._assigned(result, options)

    def _sparksql(self, line: str, cell: str | None, names: dict[str, Any]) -> Any:
        options, rest = self._options(line, OPTIONS_OF_SPARKSQL)
        if cell is not None and (variable := WORD.match(rest)):
            more, after = self._options(rest[variable.end() :], OPTIONS_OF_SPARKSQL)
            if not after.strip():
                options, rest = {**options, **more, "variable": variable[1]}, ""
        text = _filled(f"{rest}\n{cell or ''}", names)
        return self._assigned(self._run("spark", text, options), options)

    def _trino(self, line: str, cell: str | None, names: dict[str, Any]) -> Any:
        options, rest = self._options(line, OPTIONS_OF_SQL)
        answer = self._run("trino", _rendered(f"{rest}\n{cell or ''}", names), options)
        return self._assigned(None if answer is None else self._result_set(answer), options)

    def _connect(self, line: str, names: dict[str, Any]) -> str:
        """Takes a connection's URL or variable off the start of a line."""
        word = WORD.match(line)
        if word is None or ASSIGNMENT.match(line):
            return line
        target = names.get(word[1])
        library = type(target).__module__.strip("_").split(".")[0]
        if isinstance(target, SparkSession) or word[1] == "spark":
            self._connection = "spark"
        elif "://" in word[1]:
            self._connection = word[1].split(":")[0]
            self._defaults = [*word[1].split("?")[0].split("/")[3:], None, None][:2]
        elif library in ("trino", "duckdb", "sqlite3", "sqlalchemy"):
            self._connection = library
            self._defaults = [getattr(target, name, None) for name in ("catalog", "schema")]
        else:
            return line
        return line[word.end() :]

    def _options(self, text: str, known: dict[str, tuple[str, bool]]) -> tuple[dict[str, str], str]:
        options = {}
        while option := OPTION.match(text):
            if option[1] not in known:
                raise self._errors.unsupported(f"the option {option[1]} of a SQL magic")
            name, takes_value = known[option[1]]
            value = VALUE.match(text, option.end()) if takes_value else None
            options[name] = value[1] if value else ""
            text = text[(value or option).end() :]
        return options, text

    def _run(self, engine: str, text: str, options: dict[str, str]) -> Any:
        """A student's failing statement does not stop the later ones, as in a SQL file."""
        statements = sql_text.statements(text)
        if statements and engine != "spark" and (engine != "trino" or "view" in options):
            raise self._errors.unsupported(f"this use of %sql with {engine}")
        result = None
        for number, statement in enumerate(statements, 1):
            is_last = number == len(statements)
            try:
                with self._errors.at(*self._shell.place_of(statement)):
                    if engine == "trino":
                        self._engines.use_in_trino(*self._defaults)
                        result = self._engines.show_from_trino(statement)
                    else:
                        result = self._in_spark(statement, options if is_last else {})
            except Exception as error:
                if is_last or not self._goes_on:
                    raise
                self._errors.stopped_by(error)
        return result

    def _in_spark(self, statement: str, options: dict[str, str]) -> DataFrame | None:
        plain = self._databricks.in_spark_sql(statement)
        if plain is None:
            return None
        frame = self._engines.session().sql(plain)
        if "cache" in options:
            frame = frame.cache()
        if "view" in options:
            frame.createOrReplaceTempView(options["view"])
        if "quiet" not in options:
            self._outputs.display(frame)
        return frame

    def _result_set(self, result: DataFrame | Answer) -> ResultSet:
        if isinstance(result, Answer):
            return ResultSet(self._errors, result, functools.partial(self._engines.show, result))
        return ResultSet(self._errors, result, functools.partial(self._outputs.display, result))

    def _assigned(self, result: Any, options: dict[str, str]) -> Any:
        if "variable" in options:
            self._shell.user_ns[options["variable"]] = result
        return result


def _rendered(text: str, names: dict[str, Any]) -> str:
    """jupysql's `{{name}}`. What is no template, or names nothing, is left for the engine."""
    if not re.search(r"\{[{%]", text):
        return text
    import jinja2

    try:
        return str(jinja2.Template(text, undefined=jinja2.DebugUndefined).render(names))
    except jinja2.TemplateError:
        return text


def _filled(text: str, names: dict[str, Any]) -> str:
    """The `{name}` of sparksql-magic, and of any line magic."""
    return re.sub(
        r"(?<![${])\{([A-Za-z_]\w*)}",
        lambda name: str(names[name[1]]) if name[1] in names else name[0],
        text,
    )
