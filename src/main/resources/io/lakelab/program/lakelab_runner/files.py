"""Finds a lab's data file by its name, wherever the code that reads it looks for it.

Only a read is led elsewhere, and only if nothing is at its path. So the code can still write a
file of the same name, and then reads that.
"""

import builtins
import fnmatch
import functools
import io
import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pyspark import SparkContext
from pyspark.sql import DataFrameReader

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

    def __init__(self, job: dict[str, Any], report: Callable[[str, str], None]) -> None:
        self._report = report
        self.data: list[dict[str, str]] = job["dataFiles"]
        self._mounts: dict[str, str] = job["mounts"]
        self._values: dict[str, str] = job["values"]
        self._shared_bucket: str = job["sharedBucket"]
        self._is_handout: bool = job["isHandout"]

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
        self._note_read(path)
        copy = self._mounted(path) or (self._named(path) or {}).get("copy")
        return path if copy is None or self._stays(path) else copy

    def for_spark(self, path: str) -> str:
        if not IN_A_BUCKET.match(path):
            return self.local(path)
        key = self.key(path)
        return path if key is None else f"s3a://{self._values['bucket']}/{key}"

    def key(self, url: str) -> str | None:
        """The key of the lab's file, if that is what a URL names and it is somewhere else."""
        self._note_read(url)
        file = self._named(url)
        is_elsewhere = file is not None and url.split("/", 3)[3] != file["key"]
        return file["key"] if file and is_elsewhere and not self._stays(url) else None

    def _note_read(self, path: str) -> None:
        """A path may name one file, or a folder or pattern that takes in several."""
        url, named = IN_A_BUCKET.match(path), self._named(path)
        if named:
            self._report("FILE", f"{named['name']}\n{url[2] if url else named['key']}")
        for file in self.data if url and not named else []:
            if url and fnmatch.fnmatch(file["key"] + "/", url[2].rstrip("/") + "/*"):
                self._report("FILE", f"{file['name']}\n{file['key']}")

    def _stays(self, path: str) -> bool:
        """The shared bucket is not the learner's, and a handout must name the lab's own place."""
        url = IN_A_BUCKET.match(path)
        if url is None:
            return _exists(re.sub("^file:/*", "/", path))
        if url[1] == self._shared_bucket:
            return True
        if any(url[2] == file["key"] for file in self.data):
            return self._is_handout and url[1] != self._values["bucket"]
        return self._is_handout or self._is_stored(url[2])

    def _is_stored(self, key: str) -> bool:
        from pyarrow import fs

        store = fs.S3FileSystem(
            endpoint_override=self._values["endpoint"],
            region=self._values["region"],
            access_key=self._values["access-key"],
            secret_key=self._values["secret-key"],
        )
        found = store.get_file_info(f"{self._values['bucket']}/{os.path.normpath(key).lstrip('/')}")
        return bool(found.type != fs.FileType.NotFound)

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
