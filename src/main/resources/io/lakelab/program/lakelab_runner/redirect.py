"""Leads a learner's own settings and names to the private lake.

Every way of configuring Spark from Python ends in a Py4J call with a key and a value, so that is
the one place where they are changed.
"""

import re
from typing import Any

from py4j.java_gateway import JavaMember
from pyspark.sql import SparkSession

SETTERS = {"set", "setIfMissing", "setIfUnset", "setConfString", "config", "option", "put"}
IGNORED = "lakelab.ignored"

CATALOG = re.compile(r"spark\.sql\.catalog\.([^.]+)(?:\.(.+))?")
CATALOG_CHOICES = re.compile(r"cache.*|default-namespace|table-(default|override)\..*")
STORAGE = re.compile(r"(?:spark\.hadoop\.)?fs\.s3a\.(?:bucket\.[^.]+\.)?(.+)")
OF_THEIR_MACHINE = re.compile(
    r"spark\.(jars|files|archives|submit|driver|executor|cores|dynamicAllocation|eventLog|ui|yarn"
    r"|kubernetes|local\.dir|plugins|remote|pyspark|sql\.warehouse\.dir|sql\.hive)\b.*"
)
SET_STATEMENT = re.compile(r"\s*SET\s+`?([\w.-]+)`?\s*=\s*(.*?)[\s;]*", re.IGNORECASE | re.DOTALL)


class Redirect:
    """The rules for one run."""

    def __init__(self, job: dict[str, Any]) -> None:
        self._fixed: dict[str, str] = job["fixedSettings"]
        self._catalog: dict[str, str] = job["catalogProperties"]
        self._shared: str = job["sharedCatalog"]
        self._own_names = re.compile(job["ownCatalogNames"])
        self._real_name: str = job["catalog"]

    def install(self) -> None:
        call = JavaMember.__call__
        configure = SparkSession.Builder.config

        def redirected(member: JavaMember, *arguments: Any) -> Any:
            if member.name in SETTERS and len(arguments) == 2 and isinstance(arguments[0], str):
                return [call(member, *pair) for pair in self.settings(*arguments)][-1]
            return call(member, *(self.text(a) if isinstance(a, str) else a for a in arguments))

        def configured(builder: Any, key: Any = None, *rest: Any, **named: Any) -> Any:
            # PySpark acts on this one before Java hears of it.
            return builder if key == "spark.remote" else configure(builder, key, *rest, **named)

        JavaMember.__call__ = redirected
        SparkSession.Builder.config = configured

    def settings(self, key: str, value: Any) -> list[tuple[str, Any]]:
        """What to set in place of one setting."""
        if catalog := CATALOG.fullmatch(key):
            name, choice = catalog.groups()
            if choice is not None and CATALOG_CHOICES.fullmatch(choice):
                return [(key, value)]
            return [(IGNORED, "")] if name == self._shared else self._definition(name)
        if storage := STORAGE.fullmatch(key):
            if storage[1] == "session.token":
                return [(IGNORED, "")]
            return [(key, self._fixed.get("spark.hadoop.fs.s3a." + storage[1], value))]
        if key in self._fixed:
            return [(key, self._fixed[key])]
        if OF_THEIR_MACHINE.fullmatch(key):
            return [(IGNORED, "")]
        return [(key, self.text(value) if isinstance(value, str) else value)]

    def text(self, text: str) -> str:
        """A statement or a name, with the learner's own catalog named as the lab's."""
        setting = SET_STATEMENT.fullmatch(text)
        if setting and self.settings(setting[1], setting[2]) != [(setting[1], setting[2])]:
            return f"SET {IGNORED}=true"
        return self._own_names.sub(self._real_name, text)

    def _definition(self, name: str) -> list[tuple[str, Any]]:
        prefix = f"spark.sql.catalog.{name}"
        kind = "SparkSessionCatalog" if name == "spark_catalog" else "SparkCatalog"
        properties = [(f"{prefix}.{key}", value) for key, value in self._catalog.items()]
        return [(prefix, f"org.apache.iceberg.spark.{kind}"), *properties]
