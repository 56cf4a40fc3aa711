"""Writes the syntax tree of a Python program, as tree.h describes.

Usage: parse_python.py FILE TREE
"""

from __future__ import annotations

import ast
import contextlib
import itertools
import sys

KINDS = {
    "FunctionDef": "function", "Lambda": "function", "ClassDef": "record", "arg": "variable",
    "If": "if", "For": "loop", "While": "loop", "Break": "break", "Continue": "continue",
    "Return": "return", "Expr": "statement", "Delete": "statement", "Assign": "assign",
    "AugAssign": "assign", "AnnAssign": "assign", "BinOp": "binary", "BoolOp": "binary",
    "Compare": "binary", "UnaryOp": "unary", "IfExp": "choice", "Name": "name",
    "Attribute": "member", "Subscript": "index", "Call": "call", "List": "list", "Tuple": "list",
    "Import": "declaration", "ImportFrom": "declaration", "Global": "declaration",
    "Nonlocal": "declaration",
}
BLOCKS = ("body", "orelse", "finalbody")
UNREAD = ("annotation", "returns", "decorator_list")


class Printer:
    def __init__(self, source: bytes) -> None:
        self.source = source
        self.line_starts = [0, *itertools.accumulate(map(len, source.splitlines(keepends=True)))]

    def span(self, node: ast.AST) -> tuple[int, int]:
        place = vars(node)
        return (self.line_starts[place["lineno"] - 1] + place["col_offset"],
                self.line_starts[place["end_lineno"] - 1] + place["end_col_offset"])

    def block(self, statements: list[ast.stmt], depth: int, role: str) -> None:
        begin, end = self.span(statements[0])[0], self.span(statements[-1])[1]
        if self.source.startswith(b"elif", begin):
            return self.node(statements[0], depth, role)
        print(depth, "block", role, begin, end, "", "", sep="\t")
        for statement in statements:
            self.node(statement, depth + 1, "")

    def node(self, node: ast.AST, depth: int, role: str) -> None:
        if not hasattr(node, "lineno"):
            return self.children(node, depth)
        kind = KINDS.get(type(node).__name__, "other")
        if isinstance(node, ast.Constant):
            kind = {int: "number", bool: "boolean"}.get(type(node.value), "other")
        if isinstance(getattr(node, "ctx", None), ast.Store):
            role = "target"
        if kind == "assign":
            print(depth, "statement", role, *self.span(node), "", "", sep="\t")
            depth += 1
        name = next((vars(node)[key] for key in ("id", "attr", "arg", "name")
                     if vars(node).get(key)), "")
        print(depth, kind, role, *self.span(node), name, "", sep="\t")
        if not isinstance(node, ast.JoinedStr):
            self.children(node, depth + 1)

    def children(self, node: ast.AST, depth: int) -> None:
        for field, value in ast.iter_fields(node):
            if field in BLOCKS and isinstance(value, list) and value:
                self.block(value, depth, "body")
            elif field not in UNREAD:
                for child in value if isinstance(value, list) else [value]:
                    if isinstance(child, ast.AST):
                        self.node(child, depth, "test" if field in ("test", "ifs") else "")


def main() -> None:
    with open(sys.argv[1], "rb") as file:
        source = file.read()
    with open(sys.argv[2], "w", encoding="utf-8") as tree, contextlib.redirect_stdout(tree):
        Printer(source).block(ast.parse(source.decode()).body, 0, "")


if __name__ == "__main__":
    main()
