"""Leads PyIceberg, boto3 and the Trino client to the private lake, whatever host they are given."""

import functools
import os
from typing import Any

from .engines import Engines
from .files import Files
from .imports import Imports

OTHER_CATALOGS = {
    "sql": "SqlCatalog",
    "memory": "InMemoryCatalog",
    "hive": "HiveCatalog",
    "glue": "GlueCatalog",
}
TRINO_TYPES = {"int": "integer", "float": "real", "string": "varchar", "binary": "varbinary"}


class PyIceberg:
    """Every catalog is the lake's REST catalog."""

    def __init__(self, job: dict[str, Any]) -> None:
        given = job["catalogProperties"]
        copied = ["uri", "warehouse", "credential", "scope", "oauth2-server-uri", "s3.endpoint"]
        self._properties = {
            **{key: given[key] for key in [*copied, "s3.access-key-id", "s3.secret-access-key"]},
            "s3.region": given["client.region"],
            "py-io-impl": "pyiceberg.io.pyarrow.PyArrowFileIO",
        }
        self._shared: str = job["sharedCatalog"]
        self._made_for_them = {(name,) for name in job["readyNamespaces"]}

    def install(self, imports: Imports) -> None:
        imports.after("pyiceberg.catalog", self._lead_loader)
        imports.after("pyiceberg.catalog.rest", self._lead_rest)
        for module, name in OTHER_CATALOGS.items():
            imports.provide(f"pyiceberg.catalog.{module}", functools.partial(_alias_rest, name))

    def _lead_loader(self, module: Any) -> None:
        def load_catalog(name: str | None = None, **properties: Any) -> Any:
            return module.load_rest(name or "default", properties)

        module.load_catalog = load_catalog

    def _lead_rest(self, module: Any) -> None:
        initialise, create = module.RestCatalog.__init__, module.RestCatalog.create_namespace

        def initialised(catalog: Any, name: str = "default", **properties: Any) -> None:
            shared = (
                {"warehouse": self._shared} if properties.get("warehouse") == self._shared else {}
            )
            initialise(catalog, name, **{**self._properties, **shared})

        def create_namespace(catalog: Any, namespace: Any, *rest: Any, **named: Any) -> None:
            # A catalog of the learner's own would have lacked the one that the lake starts with.
            levels = catalog.identifier_to_tuple(namespace)
            is_ready = levels in self._made_for_them and catalog.namespace_exists(namespace)
            self._made_for_them.discard(levels)
            if not is_ready:
                create(catalog, namespace, *rest, **named)

        module.RestCatalog.__init__ = initialised
        module.RestCatalog.create_namespace = create_namespace


def _alias_rest(name: str, module: Any) -> None:
    from pyiceberg.catalog.rest import RestCatalog

    setattr(module, name, RestCatalog)


class Boto:
    """Every S3 client has the lake's address and keys."""

    def __init__(self, job: dict[str, Any], files: Files) -> None:
        self._values: dict[str, str] = job["values"]
        self._files = files

    def install(self, imports: Imports) -> None:
        os.environ["AWS_ENDPOINT_URL"] = self._values["endpoint"]
        imports.after("botocore.session", self._lead)

    def _lead(self, module: Any) -> None:
        from botocore.config import Config

        create = module.Session.create_client

        def create_client(session: Any, service_name: str, *rest: Any, **named: Any) -> Any:
            if service_name != "s3":
                return create(session, service_name, *rest, **named)
            client = create(
                session,
                "s3",
                region_name=self._values["region"],
                endpoint_url=self._values["endpoint"],
                aws_access_key_id=self._values["access-key"],
                aws_secret_access_key=self._values["secret-key"],
                config=Config(
                    s3={"addressing_style": "path"},
                    request_checksum_calculation="when_required",
                    response_checksum_validation="when_required",
                ),
            )
            for operation in ("GetObject", "HeadObject"):
                client.meta.events.register(f"before-parameter-build.s3.{operation}", self._find)
            return client

        module.Session.create_client = create_client

    def _find(self, params: dict[str, Any], **event: Any) -> None:
        if found := self._files.key(f"s3://{params.get('Bucket')}/{params.get('Key')}"):
            params["Key"] = found


class TrinoClient:
    """A query goes to the kit in place of a server, and comes back finished."""

    def __init__(self, engines: Engines) -> None:
        self._engines = engines

    def install(self, imports: Imports) -> None:
        imports.after("trino.dbapi", self._lead)

    def _lead(self, dbapi: Any) -> None:
        from trino.client import TrinoQuery, TrinoResult
        from trino.exceptions import TrinoUserError

        connect, execute = dbapi.Connection.__init__, dbapi.Cursor.execute

        def connected(connection: Any, *arguments: Any, **named: Any) -> None:
            kept = {key: named[key] for key in ("host", "catalog", "schema") if key in named}
            connect(connection, *arguments, legacy_prepared_statements=False, **kept)

        def executed(cursor: Any, operation: str, params: Any = None) -> Any:
            return execute(cursor, self._engines.for_trino(operation), params)

        def refusal(message: str) -> Exception:
            error: Exception = TrinoUserError({"message": message, "errorType": "USER_ERROR"})
            return error

        def run(query: Any, *headers: Any, **named: Any) -> Any:
            session = query._request._client_session
            self._engines.use_in_trino(session.catalog, session.schema)
            answer = self._engines.all_from_trino(query.query, refusal)
            counts = answer.affected is not None
            columns = [{"name": "rows", "type": "bigint"}] if counts else answer.columns
            query._columns = [_described(**column) for column in columns]
            query._update_count = answer.affected
            query._finished = True
            query._result = TrinoResult(query, [[answer.affected]] if counts else answer.rows)
            return query._result

        dbapi.Connection.__init__ = connected
        dbapi.Cursor.execute = executed
        TrinoQuery.execute = run


def _described(name: str, type: str) -> dict[str, Any]:
    spelling = TRINO_TYPES.get(type, type)
    return {"name": name, "type": spelling, "typeSignature": {"rawType": "", "arguments": []}}
