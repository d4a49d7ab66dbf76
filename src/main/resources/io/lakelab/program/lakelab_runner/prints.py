"""Rewrites code so that the values that it prints are known, apart from the words around them."""

import ast
import operator
import re
from collections.abc import Callable, Collection
from typing import Any, TypeGuard

PRINTERS = {"print", "pprint", "pprint.pprint"}
PLACES = re.compile(r"\.(\d{1,2})f")
GIVEN, PRINTED, NAMED = "_lakelab_given", "_lakelab_printed", "_lakelab_assigned"


class Listener:
    """Is called with a list, and returns its first item. In a UDF's process it does only that."""

    def __init__(self, hear: Callable[..., None]) -> None:
        self._hear = hear

    def __call__(self, items: list[Any]) -> Any:
        self._hear(*items)
        return items[0]

    def __reduce__(self) -> Any:
        return operator.itemgetter, (0,)


class Prints(ast.NodeTransformer):
    """Also reports what a function assigns to a wanted name, which no global would show."""

    def __init__(self, wanted: Collection[str]) -> None:
        self._wanted = wanted
        self._in_function = False

    def visit_FunctionDef(self, node: ast.FunctionDef) -> ast.AST:
        outer, self._in_function = self._in_function, True
        self.generic_visit(node)
        self._in_function = outer
        return node

    def visit_Assign(self, node: ast.Assign) -> ast.AST:
        self.generic_visit(node)
        name = getattr(node.targets[0], "id", "").lower()
        if self._in_function and name in self._wanted:
            node.value = _told(NAMED, node.value, name)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        is_print = isinstance(node.func, ast.Name | ast.Attribute) and _name(node.func) in PRINTERS
        self.generic_visit(node)
        if not is_print or any(keyword.arg == "file" for keyword in node.keywords):
            return node
        site = (node.lineno, node.col_offset)
        words = " ".join(ast.literal_eval(own) for own in node.args if _is_text(own))
        texts = " ".join(ast.literal_eval(own) for own in ast.walk(node) if _is_text(own))
        places = max(map(int, PLACES.findall(texts)), default=None)
        node.args = [_with_values_told(argument, site) for argument in node.args]
        return _told(PRINTED, node, site, words, places)


def _with_values_told(node: ast.expr, site: tuple[int, int]) -> ast.expr:
    def told(part: ast.expr) -> ast.expr:
        return _with_values_told(part, site)

    match node:
        case ast.Constant(value=str()):
            pass
        case ast.JoinedStr():
            node.values = list(map(told, node.values))
        case ast.FormattedValue() | ast.Starred():
            node.value = told(node.value)
        case ast.BinOp(op=ast.Mult()) if _is_text(node.left) or _is_text(node.right):
            pass
        case ast.BinOp(op=ast.Mod()) if _is_text(node.left):
            node.right = told(node.right)
        case ast.BinOp(op=ast.Add()) if _joins_text(node):
            node.left, node.right = told(node.left), told(node.right)
        case ast.Call(func=ast.Attribute(attr="format", value=ast.Constant()), keywords=[]):
            node.args = list(map(told, node.args))
        case ast.Call(func=ast.Name(id="str"), args=[value]):
            node.args = [told(value)]
        case _:
            return _told(GIVEN, node, site)
    return node


def _told(listener: str, value: ast.expr, *details: Any) -> ast.expr:
    items = ast.List([value, *map(ast.Constant, details)], ast.Load())
    call = ast.Call(ast.Name(listener, ast.Load()), [items], [])
    return ast.fix_missing_locations(ast.copy_location(call, value))


def _name(node: ast.expr) -> str:
    if isinstance(node, ast.Attribute):
        return f"{getattr(node.value, 'id', '')}.{node.attr}"
    return getattr(node, "id", "")


def _is_text(node: ast.AST) -> TypeGuard[ast.Constant]:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _joins_text(node: ast.expr) -> bool:
    if isinstance(node, ast.BinOp):
        return _joins_text(node.left) or _joins_text(node.right)
    return _is_text(node) or isinstance(node, ast.JoinedStr)
