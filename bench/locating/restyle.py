"""Rewrites a program in another style. Each line keeps the number that it had.

The rewriting goes by patterns, so the caller must see that the program still does the same.
"""

import ast
import builtins
import keyword
import re
import symtable
from dataclasses import dataclass
from pathlib import Path
from typing import Callable

from locating.faults import Files, Line

STRING = r'''"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*'|`[^`]*`'''
PYTHON_PROSE = re.compile(rf"""#.*|'''[\s\S]*?'''|\"\"\"[\s\S]*?\"\"\"|{STRING}""")
OTHER_PROSE = re.compile(rf"//.*|/\*[\s\S]*?\*/|#\s*include.*|{STRING}")
NAME = r"(?<!\w)[^\W\d]\w*"

CONSTANTS = {"3": "LAST_INDEX", "4": "SIDE_LENGTH", "8": "WAY_COUNT", "16": "FISH_COUNT",
             "17": "FISH_SLOTS"}
DEFINITIONS = {".c": "#define {} {}", ".cpp": "const int {} = {};", ".js": "const {} = {};",
               ".java": "    static final int {} = {};", ".py": "{} = {}"}
# Names that look like variables, but belong to a language or its library.
RESERVED = {"int", "long", "short", "char", "byte", "bool", "boolean", "double", "auto", "const",
            "operator", "this", "self", "true", "false", "null", "first", "second", "length",
            "size", "out", "output", "file", "key", "end"}
LOOP = r"for ?\((?:int )?(\w+) = ([^;,]+); \1 (<=?) ([^;,&|]+); (?:\1\+\+|\+\+\1)\)"
LOOP_MACROS = {"<": "REP", "<=": "REP_TO"}


@dataclass
class Source:
    name: str
    lines: list[Line]

    @property
    def suffix(self) -> str:
        return Path(self.name).suffix

    @property
    def text(self) -> str:
        return "\n".join(line.text for line in self.lines)

    @property
    def code(self) -> str:
        """The text, with blanks in place of its comments and strings."""
        prose = PYTHON_PROSE if self.suffix == ".py" else OTHER_PROSE
        return prose.sub(lambda found: re.sub(".", " ", found[0]), self.text)

    def replaced(self, pattern: str, replace: Callable[[re.Match[str]], str]) -> list[Line]:
        """The lines, with each match outside comments and strings replaced."""
        lines = []
        for (text, number), code in zip(self.lines, self.code.split("\n")):
            for found in reversed(list(re.finditer(pattern, code))):
                text = text[:found.start()] + replace(found) + text[found.end():]
            lines.append(Line(text, number))
        return lines

    def split(self, count: int) -> tuple["Source", "Source"]:
        return Source(self.name, self.lines[:count]), Source(self.name, self.lines[count:])

    def qualified(self, names: set[str]) -> list[Line]:
        """The lines, with these names taken from the module `sea`."""
        return self.replaced(rf"(?<!\.){NAME}",
                             lambda found: f"sea.{found[0]}" if found[0] in names else found[0])


def name_constants(source: Source) -> Files:
    is_no_key = "(?!:)" if source.suffix == ".js" else ""
    lines = source.replaced(rf"(?<![\w.])({'|'.join(CONSTANTS)})(?![\w.]){is_no_key}",
                            lambda found: CONSTANTS[found[0]])
    definitions = [Line(DEFINITIONS[source.suffix].format(name, value))
                   for value, name in CONSTANTS.items()
                   if any(name in line.text for line in lines)]
    if source.suffix != ".java":
        return {source.name: definitions + lines}
    code = source.code
    classes = [code.count("\n", 0, found.end()) + 1
               for found in re.finditer(r"^(\w+ )*class [^{]*\{", code, re.MULTILINE)]
    for body in reversed(classes):
        lines[body:body] = definitions
    return {source.name: lines}


def rename_variables(source: Source) -> Files:
    """Each name that is declared, assigned, looped over or in a subscript becomes `varN`."""
    code = source.code
    uses = [rf"\b(?:int|long|bool|boolean|auto|let|const|var) ({NAME}) *[,;)=]",
            rf"({NAME}) *[-+]?=(?!=)", rf"({NAME})\[(?!\])", rf"\[({NAME})\]",
            rf"({NAME}) (?:in|of) "]
    names = {name for use in uses for name in re.findall(use, code)}
    names -= RESERVED | {*re.findall(rf"({NAME}) *\(", code)}
    names -= {*re.findall(rf"\bnew ({NAME})", code), *keyword.kwlist, *dir(builtins)}
    renamed = {name: f"var{at}" for at, name in enumerate(sorted(names))}
    return {source.name: source.replaced(NAME, lambda found: renamed.get(found[0], found[0]))}


def loops_as_macros(source: Source) -> Files:
    lines = source.replaced(
        LOOP, lambda found: f"{LOOP_MACROS[found[3]]}({found[1]}, {found[2]}, {found[4]})")
    if lines == source.lines:
        return {source.name: lines}
    return {source.name: [Line(f"#define {macro}(i, a, b) for (int i = (a); i {test} (b); i++)")
                          for test, macro in LOOP_MACROS.items()] + lines}


def move_to_header(source: Source) -> Files:
    main = next(at for at, line in enumerate(source.lines) if re.search(r"\bmain ?\(", line.text))
    head, tail = source.split(main)
    return {source.name: [Line('#include "sea.h"'), *tail.lines], "sea.h": head.lines}


def globals_of(scope: symtable.SymbolTable) -> set[str]:
    """The global names that the functions within this scope use."""
    return {name for inner in scope.get_children() for name in globals_of(inner).union(
        symbol.get_name() for symbol in inner.get_symbols() if symbol.is_global())}


def move_to_python_module(source: Source) -> Files:
    head, tail = source.split(max(node.end_lineno or 0 for node in ast.parse(source.text).body
                                  if isinstance(node, ast.FunctionDef)))
    shared = globals_of(symtable.symtable(head.text, source.name, "exec")) - {*dir(builtins)}
    return {source.name: [Line("import sea"), Line("from sea import *"), *tail.qualified(shared)],
            "sea.py": head.lines}


def move_to_node_module(source: Source) -> Files:
    head, tail = source.split(max(at for at, line in enumerate(source.lines, 1)
                                  if line.text in ("}", "};")))
    declared = re.findall(rf"^(?:const|let|var|function|class) ({NAME})", head.code, re.MULTILINE)
    shared = {*declared} & {*re.findall(NAME, tail.code)}
    getters = [Line(f"  get {name}() {{ return {name}; }},") for name in sorted(shared)]
    return {source.name: [Line("const sea = require('./sea.js');"), *tail.qualified(shared)],
            "sea.js": [*head.lines, Line("module.exports = {"), *getters, Line("};")]}


# Java has no macros, and a Java program is checked as one file.
RESTYLINGS: dict[str, dict[str, Callable[[Source], Files]]] = {
    "constants named": dict.fromkeys(DEFINITIONS, name_constants),
    "variables renamed": dict.fromkeys(DEFINITIONS, rename_variables),
    "loops as macros": dict.fromkeys((".c", ".cpp"), loops_as_macros),
    "functions moved": {".c": move_to_header, ".cpp": move_to_header,
                        ".py": move_to_python_module, ".js": move_to_node_module},
}


def restylings(files: Files) -> dict[str, Files]:
    """A program of one file, in each style that its language has."""
    (name, lines), = files.items()
    source = Source(name, lines)
    return {style: ways[source.suffix](source)
            for style, ways in RESTYLINGS.items() if source.suffix in ways}
