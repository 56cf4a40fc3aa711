"""The host of a Python program's copy, which only gives leads, and so need not be strict.

Every board runs in the same globals, since PyPy's compiled code is tied to them.
Usage: python_copy_host.py fast|probed COPY ORIGINAL_FOLDER
"""

from __future__ import annotations

import ast
import builtins
import io
import os
import sys
from types import CodeType
from typing import Any

import python_probe
from python_host import Host
from python_launch import new_main, prepare


def holds_state(member: ast.stmt, owner: ast.ClassDef) -> bool:
    if isinstance(member, ast.Assign):
        return getattr(member.targets[0], "id", "") != "__slots__"
    if isinstance(member, ast.AnnAssign):  # In a dataclass, the value is only a default.
        return member.value is not None and not owner.decorator_list
    return not isinstance(member, (ast.FunctionDef, ast.Expr, ast.Pass))


def defined_once(statement: ast.stmt) -> ast.stmt:
    """Compiled code is tied to classes too, so one with no state is kept from board to board."""
    if not isinstance(statement, ast.ClassDef):
        return statement
    if any(holds_state(member, statement) for member in statement.body):
        return statement
    is_new = ast.Compare(ast.Constant(statement.name), [ast.NotIn()],
                         [ast.Name("__kept__", ast.Load())])
    return ast.If(is_new, [statement], [])


def open_for_program(file: Any, *arguments: Any, **options: Any) -> Any:
    """PyPy closes a dropped file late, and would take a descriptor away from another board."""
    if isinstance(file, int):
        options["closefd"] = False
    return io.open(file, *arguments, **options)


class CopyHost(Host):
    def __init__(self, code: CodeType, probe: python_probe.Probe | None) -> None:
        super().__init__(code, [])
        self.probe = probe
        self.variables = new_main(code)
        self.variables.update(__kept__=set(), __probe__=probe)
        self.shadowed: list[str] = []
        vars(builtins)["open"] = open_for_program

    def run_in_process(self) -> None:
        output = sys.stdout = open(1, "w", encoding=self.encoding)
        sys.stdin = open(0, encoding=self.encoding)
        for name in self.shadowed:
            self.variables[name] = getattr(builtins, name)
        try:
            exec(self.code, self.variables)
        except SystemExit as stop:
            if stop.code:
                os.write(self.output, b"failed")
        except Exception:
            os.write(self.output, b"failed")  # A lead, which need not cost a new host.
        if "threading" in sys.modules:
            for thread in sys.modules["threading"].enumerate()[1:]:
                thread.join()
        if not output.closed:
            output.flush()
        if not self.variables["__kept__"]:
            self.variables["__kept__"] = names = set(self.variables)
            self.shadowed = [name for name in names & set(vars(builtins)) if name[0] != "_"]
        self.restore_descriptors()
        if self.probe:
            self.probe.end_board()


def main() -> None:
    kind, copy, folder = sys.argv[1:]
    prepare(copy, folder)
    with open(copy, "rb") as file:
        tree = ast.parse(file.read())
    if kind == "probed":
        python_probe.Instrumenter().visit(tree)
    tree.body = [defined_once(statement) for statement in tree.body]
    code = compile(ast.fix_missing_locations(tree), copy, "exec", dont_inherit=True)
    CopyHost(code, python_probe.Probe() if kind == "probed" else None).serve(forks=False)


if __name__ == "__main__":
    main()
