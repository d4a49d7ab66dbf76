"""Puts the run's values into the syntax tree of a script or a cell."""

import ast
import os
import re

# The first that fits a variable's name says what the learner keeps in it.
MEANINGS = [
    ("SECRET", "secret-key"),
    ("ACCESS|KEY_ID", "access-key"),
    ("ENDPOINT|(S3|COS|MINIO)_URL", "endpoint"),
    ("BUCKET", "bucket"),
    ("CATALOG$|CATALOG_NAME", "catalog"),
    ("REGION", "region"),
    ("USER|ACCOUNT", "learner"),
    ("KEY$|TOKEN|PASSWORD", "secret-key"),
]
ENVIRONMENT = re.compile(r"(os\.)?(environ|environ\.get|getenv)")
NOTEBOOK_ONLY = re.compile(r"^[ \t]*(\w+[ \t]*=[ \t]*)?[%!][%\w./]|^\S+\?$", re.MULTILINE)


def report_caught(tree: ast.Module, listener: str) -> None:
    """Makes each `except` clause call the listener first, unless it runs in a UDF's own process."""
    for handler in [node for node in ast.walk(tree) if isinstance(node, ast.ExceptHandler)]:
        call = ast.parse(f"globals().get({listener!r}, lambda: 0)()").body[0]
        for node in ast.walk(call):
            ast.copy_location(node, handler)
        handler.body.insert(0, call)


def may_run_elsewhere(code: str, error: SyntaxError) -> bool:
    """Whether a notebook, or a newer Python, could well take what was refused here."""
    return bool(NOTEBOOK_ONLY.search(code) or re.search("f-string|'await'", error.msg))


def expects(tree: ast.Module, name: str) -> bool:
    """Whether the code uses a name before it sets it, as a notebook uses `spark`."""
    for statement in tree.body:
        uses = [n.ctx for n in ast.walk(statement) if isinstance(n, ast.Name) and n.id == name]
        sets = any(isinstance(use, ast.Store) for use in uses)
        if isinstance(statement, ast.FunctionDef | ast.ClassDef) or not uses:
            continue
        if isinstance(statement, ast.Assign):
            return any(isinstance(use, ast.Load) for use in uses)
        return not sets
    everywhere = [n.ctx for n in ast.walk(tree) if isinstance(n, ast.Name) and n.id == name]
    return bool(everywhere) and not any(isinstance(use, ast.Store) for use in everywhere)


class Parameters(ast.NodeTransformer):
    """Sets the lab's constants, and the environment variables that the code reads."""

    def __init__(self, meanings: dict[str, str], values: dict[str, str]) -> None:
        self._constants = {name.lower(): values[meaning] for name, meaning in meanings.items()}
        self._declared = set(meanings)
        self._values = values

    def value_for(self, name: str) -> str | None:
        """The run's value for a variable, secret or widget, if its name says what it holds."""
        if name.lower() in self._constants:
            return self._constants[name.lower()]
        words = re.sub(r"\W", "_", name.upper())
        meanings = [meaning for pattern, meaning in MEANINGS if re.search(pattern, words)]
        return self._values[meanings[0]] if meanings else None

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        self.generic_visit(node)
        node.value = self._value(node.targets[0], node.value)
        return node

    def visit_AnnAssign(self, node: ast.AnnAssign) -> ast.AST:
        self.generic_visit(node)
        if node.value is not None:
            node.value = self._value(node.target, node.value)
        return node

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self._provide(node.value, node.slice)
        return self.generic_visit(node)

    def visit_Call(self, node: ast.Call) -> ast.AST:
        # With a default the code has what it needs, and `CSV_KEY` is no secret.
        if len(node.args) == 1 and not node.keywords:
            self._provide(node.func, node.args[0])
        return self.generic_visit(node)

    def _value(self, target: ast.expr, value: ast.expr) -> ast.expr:
        if isinstance(target, ast.Name) and self._is_parameter(target.id, value):
            return ast.copy_location(ast.Constant(self._constants[target.id.lower()]), value)
        if (
            isinstance(target, ast.Tuple)
            and isinstance(value, ast.Tuple)
            and len(target.elts) == len(value.elts)
        ):
            value.elts = [self._value(*pair) for pair in zip(target.elts, value.elts)]
        return value

    def _is_parameter(self, name: str, value: ast.expr) -> bool:
        """In another letter case the name may be the learner's own: `catalog = spark.catalog`."""
        text = ast.unparse(value)
        if name.lower() not in self._constants or "s3a://" in text:
            return False
        literal = isinstance(value, ast.Constant) and isinstance(value.value, str)
        return name in self._declared or literal or ENVIRONMENT.match(text) is not None

    def _provide(self, reader: ast.expr, name: ast.expr) -> None:
        if (
            isinstance(name, ast.Constant)
            and isinstance(name.value, str)
            and ENVIRONMENT.fullmatch(ast.unparse(reader))
        ):
            value = self.value_for(name.value)
            if value is not None:
                os.environ.setdefault(name.value, value)
