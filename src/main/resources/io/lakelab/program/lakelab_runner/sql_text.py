"""Tells the code of a SQL text from its quoted parts and comments."""

import re
from collections.abc import Callable

QUOTED_OR_COMMENT = re.compile(
    r"""'(?:[^'\\]|\\(?!'[\s,;)])[^\n]?|\\)*'|"[^"]*"|`[^`]*`|--[^\n]*|/\*.*?\*/""", re.DOTALL
)
PARAMETER = r"(?<![\w:]):(\w+)"
CONTEXT = 40


def literal(value: object) -> str:
    """A value as Spark's SQL spells it."""
    if isinstance(value, int | float):
        return str(value)
    return "NULL" if value is None else "'" + re.sub(r"['\\]", r"\\\g<0>", str(value)) + "'"


def quoted(text: str) -> list[re.Match[str]]:
    return [match for match in QUOTED_OR_COMMENT.finditer(text) if not _is_comment(match)]


def before(match: re.Match[str]) -> str:
    return match.string[max(0, match.start() - CONTEXT) : match.start()]


def replace_quoted(text: str, replacement: Callable[[str, str], str]) -> str:
    """Replaces what stands between quotes, given that and the text just before."""

    def replaced(match: re.Match[str]) -> str:
        if _is_comment(match):
            return match[0]
        return match[0][0] + replacement(match[0][1:-1], before(match)) + match[0][-1]

    return QUOTED_OR_COMMENT.sub(replaced, text)


def replace_in_code(text: str, pattern: str, replacement: Callable[[re.Match[str]], str]) -> str:
    """Replaces the matches that start outside quotes and comments."""
    code = _code(text)
    return re.sub(pattern, lambda m: replacement(m) if code[m.start()] == m[0][0] else m[0], text)


def without_comments(text: str) -> str:
    """The text at its own length."""
    return QUOTED_OR_COMMENT.sub(lambda m: " " * len(m[0]) if _is_comment(m) else m[0], text)


def statements(text: str) -> list[str]:
    """The statements between semicolons, without the comments before them."""
    return [text[m.start() : m.end()].strip() for m in re.finditer(r"[^;\s][^;]*", _code(text))]


def _code(text: str) -> str:
    return QUOTED_OR_COMMENT.sub(lambda m: (" " if _is_comment(m) else "_") * len(m[0]), text)


def _is_comment(match: re.Match[str]) -> bool:
    return match[0][0] in "-/"
