"""Finds a lab's data file by its name, wherever the code that reads it looks for it.

Only a read is led elsewhere, and only if nothing is at its path. So the code can still write a
file of the same name, and then reads that.
"""

import builtins
import functools
import io
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pyspark import SparkContext
from pyspark.sql import DataFrameReader, SparkSession

from . import sql_text
from .imports import Imports

IN_A_BUCKET = re.compile(r"s3[an]?://([^/]+)/(.*)")
SPARK_READERS = ["load", "csv", "json", "parquet", "orc", "text", "xml", "option", "options"]
LIBRARY_READERS = {
    "pandas": ["read_csv", "read_table", "read_json", "read_parquet", "read_orc", "read_excel"],
    "pyarrow.csv": ["read_csv", "open_csv"],
    "pyarrow.json": ["read_json"],
    "pyarrow.parquet": ["read_table", "read_schema", "read_metadata"],
    "pyarrow.dataset": ["dataset"],
}
DUCKDB_READERS = ["read_csv", "from_csv_auto", "read_json", "read_parquet", "from_parquet"]
DUCKDB_READS = re.compile(r"\b(FROM|JOIN|(read_\w+|\w+_scan)\s*\(\s*\[?)\s*$", re.IGNORECASE)

_exists = os.path.exists


class Files:
    """The lab's data files, and the folders that stand for a container's."""

    def __init__(self, job: dict[str, Any]) -> None:
        self.data: list[dict[str, str]] = job["dataFiles"]
        self._mounts: dict[str, str] = job["mounts"]
        self._bucket: str = job["values"]["bucket"]
        self._shared_bucket: str = job["sharedBucket"]
        self._in_any_bucket: bool = not job["isHandout"]

    def install(self, imports: Imports) -> None:
        _lead(DataFrameReader, SPARK_READERS, self.for_spark)
        _lead(SparkContext, ["textFile", "wholeTextFiles"], self.for_spark)
        _lead(os.path, ["exists", "isfile", "getsize"], self.local)
        for name in ("exists", "is_file"):
            setattr(Path, name, self._asking_about_the_copy(getattr(Path, name)))
        for name, readers in LIBRARY_READERS.items():
            imports.after(name, functools.partial(_lead, names=readers, find=self.local))
        imports.after("duckdb", self._lead_duckdb)
        open_file = io.open

        @functools.wraps(open_file)
        def opened(file: Any, mode: str = "r", *rest: Any, **named: Any) -> Any:
            reads = not set(mode) & set("wax+")
            return open_file(_led(file, self.local) if reads else file, mode, *rest, **named)

        vars(builtins)["open"] = vars(io)["open"] = opened

    def local(self, path: str) -> str:
        """Where Python should read."""
        copy = self._mounted(path)
        if copy is None and (file := self._named(path)) and not self._is_fixed(path):
            copy = file["copy"]
        return path if copy is None or _exists(re.sub("^file:/*", "/", path)) else copy

    def for_spark(self, path: str) -> str:
        if not IN_A_BUCKET.match(path):
            return self.local(path)
        key = self.key(path, _is_in_storage)
        return path if key is None else f"s3a://{self._bucket}/{key}"

    def key(self, url: str, exists: Callable[[str], bool]) -> str | None:
        """The key of the lab's file, if that is what a URL names and it is somewhere else."""
        file = self._named(url)
        if file is None or self._is_fixed(url) or url.split("/", 3)[3] == file["key"]:
            return None
        return None if exists(url) else file["key"]

    def _is_fixed(self, path: str) -> bool:
        """The shared bucket is not the learner's, and a handout must name the lab's own place."""
        url = IN_A_BUCKET.match(path)
        return url is not None and (url[1] == self._shared_bucket or not self._in_any_bucket)

    def _named(self, path: str) -> dict[str, str] | None:
        """Of files with the same name, the one whose folders agree furthest with the path."""
        parts = re.split(r"[/\\:]", path)[::-1]

        def agreement(file: dict[str, str]) -> int:
            spellings = [file[field].split("/")[::-1] for field in ("name", "key")]
            return max(len(os.path.commonprefix([parts, own])) for own in spellings)

        best = max(map(agreement, self.data), default=0)
        found = [file for file in self.data if agreement(file) == best]
        return found[0] if best > 0 and len(found) == 1 else None

    def _mounted(self, path: str) -> str | None:
        """A sandbox has the mounts in place. Trusted code finds them this way."""
        plain = re.sub("^file:/*", "/", path)
        for target, copy in self._mounts.items():
            if (plain + "/").startswith(target + "/"):
                return copy + plain.removeprefix(target)
        return None

    def _asking_about_the_copy(self, ask: Callable[..., bool]) -> Callable[..., bool]:
        return lambda path, **named: ask(Path(self.local(str(path))), **named)

    def _lead_duckdb(self, duckdb: Any) -> None:
        def located(statement: str) -> str:
            return sql_text.replace_quoted(
                statement,
                lambda text, before: self.local(text) if DUCKDB_READS.search(before) else text,
            )

        for owner in (duckdb, duckdb.DuckDBPyConnection):
            _lead(owner, DUCKDB_READERS, self.local)
            _lead(owner, ["sql", "query", "execute"], located, lists=False)


def _is_in_storage(url: str) -> bool:
    context = SparkSession.builder.getOrCreate().sparkContext
    path = context._jvm.org.apache.hadoop.fs.Path(re.sub("^s3n?:", "s3a:", url))
    return bool(path.getFileSystem(context._jsc.hadoopConfiguration()).exists(path))


def _lead(owner: Any, names: list[str], find: Callable[[str], str], *, lists: bool = True) -> None:
    """Has these functions read where `find` says."""

    def leading(read: Callable[..., Any]) -> Callable[..., Any]:
        def led(argument: Any) -> Any:
            if lists and type(argument) is list:
                return [_led(element, find) for element in argument]
            return _led(argument, find)

        @functools.wraps(read)
        def reader(*arguments: Any, **named: Any) -> Any:
            return read(*map(led, arguments), **{key: led(value) for key, value in named.items()})

        return reader

    for name in names:
        if hasattr(owner, name):
            setattr(owner, name, leading(getattr(owner, name)))


def _led(argument: Any, find: Callable[[str], str]) -> Any:
    if not isinstance(argument, str | Path):
        return argument
    found = find(str(argument))
    return argument if found == str(argument) else found
