"""Makes a Python program report its comparisons, so that boards can be bred toward rare outcomes.

After each board, each comparison that ran gets an entry of seven numbers, as in probe.h: its site;
the lowest, highest and least absolute difference; and how often it was less, equal and greater.
"""

from __future__ import annotations

import ast
import mmap
import operator
import struct
from array import array
from typing import Any, Callable

PROBE_FILE, SITE_BITS, END_OF_BOARD, ENTRY_NUMBERS = 6, 12, -1, 7
SITE_MASK = (1 << SITE_BITS) - 1
LOG_MASK = (1 << 20) - 1
WIDEST = 1 << 50
NUMBER = struct.Struct("=d")
OPERATORS = {ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge", ast.Eq: "eq",
             ast.NotEq: "ne", ast.Mod: "mod", ast.BitAnd: "and_"}
# A counter may wrap at a mask or a modulus of this size. Smaller ones are the puzzle's own.
WRAPPING = range(17, 65537)


class Probe:
    """Only logs while the program runs, since each branch here would multiply PyPy's traces."""

    operator = operator

    def __init__(self) -> None:
        self.file = mmap.mmap(PROBE_FILE, 0)
        self.log = array("q", [0]) * (LOG_MASK + 1)
        self.logged = 0
        self.places = [-1] * (SITE_MASK + 1)  # Of each site's entry, while they are gathered.

    def note(self, site: int, difference: int) -> None:
        self.log[self.logged & LOG_MASK] = difference << SITE_BITS | site
        self.logged += 1

    def compare(self, site: int, apply: Callable[[Any, Any], Any], first: Any, second: Any) -> Any:
        outcome = apply(first, second)
        if type(first) is int and type(second) is int and -WIDEST < first - second < WIDEST:
            self.note(site, first - second)
        else:
            self.note(site, 1 if outcome is True else 0)
        return outcome

    def test(self, site: int, value: Any) -> bool:
        if value:
            self.note(site, 1)
            return True
        self.note(site, 0)
        return False

    def gather(self) -> list[int]:
        entries: list[int] = []
        for index in range(min(self.logged, LOG_MASK + 1)):
            site, difference = self.log[index] & SITE_MASK, self.log[index] >> SITE_BITS
            at = self.places[site]
            if at < 0:
                at = self.places[site] = len(entries)
                entries += [site, difference, difference, WIDEST, 0, 0, 0]
            if difference < entries[at + 1]:
                entries[at + 1] = difference
            elif difference > entries[at + 2]:
                entries[at + 2] = difference
            if abs(difference) < entries[at + 3]:
                entries[at + 3] = abs(difference)
            entries[at + 5 + (difference >> 63) - (-difference >> 63)] += 1
        for site in entries[::ENTRY_NUMBERS]:
            self.places[site] = -1
        self.logged = 0
        return entries

    def end_board(self) -> None:
        entries = self.gather() + [END_OF_BOARD] * ENTRY_NUMBERS
        before = int(NUMBER.unpack(self.file[:NUMBER.size])[0])
        self.file.seek(NUMBER.size * (1 + before * ENTRY_NUMBERS))
        self.file.write(array("d", [float(number) for number in entries]).tobytes())
        self.file[:NUMBER.size] = NUMBER.pack(before + len(entries) // ENTRY_NUMBERS)


def member(owner: ast.expr, name: str) -> ast.expr:
    return ast.Attribute(owner, name, ast.Load())


def is_pure(node: ast.expr) -> bool:
    """Whether it may be evaluated twice, or not at all."""
    effects = (ast.Call, ast.NamedExpr, ast.Starred, ast.Yield, ast.YieldFrom, ast.Await)
    return not any(isinstance(inner, effects) for inner in ast.walk(node))


class Instrumenter(ast.NodeTransformer):
    """Sends comparisons and tests through the Probe that is in the global __probe__."""

    def __init__(self) -> None:
        self.probe = ast.Name("__probe__", ast.Load())
        self.calls: set[ast.expr] = set()

    def call(self, method: str, *arguments: ast.expr) -> ast.expr:
        site = ast.Constant(len(self.calls) & SITE_MASK)
        call = ast.Call(member(self.probe, method), [site, *arguments], [])
        self.calls.add(call)
        return call

    def apply(self, kind: ast.AST, first: ast.expr, second: ast.expr) -> ast.expr:
        function = member(member(self.probe, "operator"), OPERATORS[type(kind)])
        return self.call("compare", function, first, second)

    def compare(self, kind: ast.cmpop, first: ast.expr, second: ast.expr) -> ast.expr:
        if type(kind) not in OPERATORS:
            return self.call("test", ast.Compare(first, [kind], [second]))
        # Two tuples are several conditions, which can be met one at a time.
        if (isinstance(kind, (ast.Eq, ast.NotEq)) and isinstance(first, ast.Tuple)
                and isinstance(second, ast.Tuple) and len(first.elts) == len(second.elts) > 1
                and is_pure(first) and is_pure(second)):
            return ast.BoolOp(ast.And() if isinstance(kind, ast.Eq) else ast.Or(),
                              [self.apply(kind, *pair) for pair in zip(first.elts, second.elts)])
        return self.apply(kind, first, second)

    def test(self, node: ast.expr) -> ast.expr:
        if isinstance(node, ast.BoolOp):
            node.values = [self.test(value) for value in node.values]
        elif isinstance(node, ast.UnaryOp) and isinstance(node.op, ast.Not):
            node.operand = self.test(node.operand)
        elif node not in self.calls and not isinstance(node, ast.Constant):
            return self.call("test", node)
        return node

    def visit_Compare(self, node: ast.Compare) -> ast.expr:
        self.generic_visit(node)
        if not all(map(is_pure, node.comparators[:-1])):
            return node
        links = list(map(self.compare, node.ops, [node.left, *node.comparators], node.comparators))
        return links[0] if len(links) == 1 else ast.BoolOp(ast.And(), links)

    def visit_BinOp(self, node: ast.BinOp) -> ast.expr:
        self.generic_visit(node)
        limit = node.right.value if isinstance(node.right, ast.Constant) else None
        wraps = type(node.op) in OPERATORS and isinstance(limit, int) and limit in WRAPPING
        return self.apply(node.op, node.left, node.right) if wraps else node

    def visit_If(self, node: ast.If | ast.IfExp | ast.While) -> ast.AST:
        self.generic_visit(node)
        node.test = self.test(node.test)
        return node

    visit_IfExp = visit_While = visit_If
