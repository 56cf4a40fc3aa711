"""Writes the syntax tree of one file of a C or C++ program, as tree.h describes.

Usage: parse_native.py COPY TREE PATH MAIN_COPY MAIN_PATH -x LANGUAGE COMPILER_FLAG...
Each copy is read in place of its path.
"""

from __future__ import annotations

import bisect
import contextlib
import importlib
import os
import re
import sys
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

KINDS = {
    "FUNCTION_DECL": "function", "CXX_METHOD": "function", "CONSTRUCTOR": "function",
    "LAMBDA_EXPR": "function", "FUNCTION_TEMPLATE": "function", "STRUCT_DECL": "record",
    "CLASS_DECL": "record", "VAR_DECL": "variable", "PARM_DECL": "variable",
    "FIELD_DECL": "variable", "UNEXPOSED_DECL": "variable", "DECL_STMT": "declaration",
    "COMPOUND_STMT": "block", "IF_STMT": "if", "FOR_STMT": "loop", "WHILE_STMT": "loop",
    "DO_STMT": "loop", "CXX_FOR_RANGE_STMT": "loop", "BREAK_STMT": "break",
    "CONTINUE_STMT": "continue", "RETURN_STMT": "return", "BINARY_OPERATOR": "binary",
    "COMPOUND_ASSIGNMENT_OPERATOR": "assign", "UNARY_OPERATOR": "unary",
    "CONDITIONAL_OPERATOR": "choice", "PAREN_EXPR": "group", "INTEGER_LITERAL": "number",
    "CXX_BOOL_LITERAL_EXPR": "boolean", "DECL_REF_EXPR": "name", "MEMBER_REF_EXPR": "member",
    "ARRAY_SUBSCRIPT_EXPR": "index", "CALL_EXPR": "call", "INIT_LIST_EXPR": "list",
}
OPERATORS = {"operator[]": "index", "operator=": "assign", "operator==": "binary",
             "operator!=": "binary"}
KEEP_GOING = 0x200  # Past a header that is missing.
WORD = re.compile(rb"\w+")
SEMICOLON = re.compile(rb"\s*;")


@dataclass
class Node:
    kind: str
    begin: int
    end: int
    name: str = ""
    type: str = ""
    is_expression: bool = False
    role: str = ""
    children: list[Node] = field(default_factory=list)

    def show(self, depth: int) -> None:
        print(depth, self.kind, self.role, self.begin, self.end, self.name, self.type, sep="\t")
        for child in self.children:
            child.show(depth + 1)


def type_of(cursor: Any) -> str:
    """Alike for an array and the pointer that it decays to, and for a value and a reference."""
    spelling = re.sub(r"\bconst\b|&|\(&\)| ", "", cursor.type.get_canonical().spelling)
    return re.sub(r"\(\*\)|\[\d*\]|\*$", "[]", spelling, count=1)


class Reader:
    def __init__(self, source: bytes, is_c: bool, macros: list[tuple[int, int]]) -> None:
        self.source = source
        self.is_c = is_c
        self.macros: list[tuple[int, int]] = []
        for first, last in sorted(macros):  # One in another's arguments is a part of that.
            if not self.macros or self.macros[-1][1] <= first:
                self.macros.append((first, last))

    def before(self, node: Node) -> bytes:
        at = node.begin
        while self.source[at - 1:at].isspace():
            at -= 1
        return self.source[at - 1:at]

    def arguments(self, cursor: Any, begin: int, end: int) -> list[Node]:
        """The numbers among the arguments of a macro, and the variables that it declares there."""
        declared = {child.spelling.encode(): type_of(child) for child in cursor.get_children()
                    if child.is_definition()}
        return [Node("number", *word.span(), type="int") if word[0].isdigit()
                else Node("variable", *word.span(), word[0].decode(), declared[word[0]])
                for word in WORD.finditer(self.source, begin, end)
                if word[0].isdigit() or word[0] in declared]

    def read(self, cursor: Any) -> Node:
        begin, end = cursor.extent.start.offset, cursor.extent.end.offset
        try:
            what, is_expression = cursor.kind.name, cursor.kind.is_expression()
        except ValueError:  # The bindings lack some of the library's kinds.
            what, is_expression = "", True
        node = Node(KINDS.get(what, "other"), begin, end, cursor.spelling.partition("\n")[0],
                    type_of(cursor), is_expression)
        started = bisect.bisect(self.macros, (begin, len(self.source)))
        for first, last in self.macros[started - 1:started]:
            if end <= last:
                text = self.source[first:last].decode()
                is_name = is_expression and text.isidentifier()
                return Node("name" if is_name else "other", first, last, text if is_name else "",
                            node.type, is_expression, "", self.arguments(cursor, first, last))
        for child in map(self.read, cursor.get_children()):
            is_operator = node.kind == "call" and child.name.startswith("operator") \
                and child.kind == "name"
            is_read = child.is_expression or child.kind != "other" or child.children
            if begin <= child.begin < child.end and is_read and not is_operator:
                node.children.append(child)
                node.end = max(node.end, child.end)
        if len(node.children) == 1 and is_expression and node.kind in ("other", "call", "member"):
            only = node.children[0]
            if (only.begin, only.end) == (begin, end):
                return only
        self.refine(node, cursor, what)
        return node

    def refine(self, node: Node, cursor: Any, what: str) -> None:
        children = node.children
        if node.kind == "call":
            node.kind = OPERATORS.get(node.name, "other" if "operator" in node.name else "call")
        elif node.kind == "member" and not children:
            node.kind = "name"
        elif node.kind == "binary" and len(children) == 2:
            if self.source[children[0].end:children[1].begin].strip() == b"=":
                node.kind = "assign"
        elif node.kind == "variable":
            self.mark_value(node, cursor)
        elif what in ("TYPE_ALIAS_DECL", "TYPEDEF_DECL"):
            for child in children:
                child.role = "size" if child.is_expression else ""
        elif node.kind == "function":
            node.type = cursor.result_type.spelling
        elif node.kind == "block":
            node.children = [self.statement(child, "") for child in children]
        elif node.kind in ("if", "loop") and children:
            self.mark_parts(node, what)
        if node.kind in ("break", "continue", "return") or what == "DO_STMT":
            self.take_semicolon(node)
        node.end = max([node.end] + [child.end for child in node.children])

    def take_semicolon(self, node: Node) -> None:
        if semicolon := SEMICOLON.match(self.source, node.end):
            node.end = semicolon.end()

    def statement(self, node: Node, role: str) -> Node:
        if node.is_expression:
            node = Node("statement", node.begin, node.end, children=[node])
            self.take_semicolon(node)
        node.role = role
        return node

    def mark_parts(self, node: Node, what: str) -> None:
        parts = node.children
        bodies = {"IF_STMT": range(1, len(parts)), "DO_STMT": range(1)}.get(what, [len(parts) - 1])
        for index, part in enumerate(parts):
            if index in bodies:
                parts[index] = self.statement(part, "body")
            elif part.is_expression and what != "CXX_FOR_RANGE_STMT":
                is_middle = self.before(part) == b";" and SEMICOLON.match(self.source, part.end)
                part.role = "test" if what != "FOR_STMT" or is_middle else "value"

    def mark_value(self, node: Node, cursor: Any) -> None:
        is_static = cursor.semantic_parent is not None and (
            cursor.semantic_parent.kind.name == "TRANSLATION_UNIT"
            or cursor.storage_class.name == "STATIC")
        is_constant = node.type == "int" and (cursor.type.is_const_qualified() or self.is_c)
        kept = []
        for child in node.children:
            if child.kind == "call" and child.begin == cursor.location.offset:
                child.kind = "list"  # The arguments of a constructor.
            if self.before(child) == b"=" or child.kind == "list":
                child.role = "fixed" if is_static and is_constant else "value"
            elif self.before(child) == b"[" and child.is_expression:
                child.role = "size"
            elif child.kind != "variable":
                continue
            kept.append(child)
        node.children = kept


def read_definition(cursor: Any) -> list[Node]:
    """The numbers in a #define."""
    return [Node("number", token.extent.start.offset, token.extent.end.offset, role="fixed")
            for token in cursor.get_tokens() if token.spelling.isdigit()]


def main() -> None:
    copy, tree, path, main_copy, main_path, *flags = sys.argv[1:]
    cindex = importlib.import_module("clang.cindex")
    options = cindex.TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD | KEEP_GOING
    source = Path(copy).read_bytes()
    texts = {main_path: Path(main_copy).read_bytes(), path: source}
    unit = cindex.Index.create().parse(main_path, flags, [*texts.items()], options)
    own = [cursor for cursor in unit.cursor.get_children()
           if os.path.normpath(str(cursor.location.file)) == os.path.normpath(path)]
    macros = [(cursor.extent.start.offset, cursor.extent.end.offset) for cursor in own
              if cursor.kind.name == "MACRO_INSTANTIATION"]
    reader = Reader(source, flags[1] == "c", macros)
    root = Node("block", 0, len(source))
    for cursor in own:
        if cursor.kind.name == "MACRO_DEFINITION":
            root.children += read_definition(cursor)
        elif cursor.kind.is_declaration():
            root.children.append(reader.read(cursor))
    with open(tree, "w", encoding="utf-8") as file, contextlib.redirect_stdout(file):
        root.show(0)


if __name__ == "__main__":
    main()
