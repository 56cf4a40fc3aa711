"""Compiles a program, and prints what the harness must know about it as NAME=VALUE lines.

Usage: python_survey.py COPY NAME_FOR_MESSAGES ORIGINAL_FOLDER
"""

from __future__ import annotations

import ast
import os
import sys
import traceback
from importlib.machinery import PathFinder
from importlib.util import find_spec

# Modules that keep nothing between calls, beyond the attributes that the host watches.
STATELESS = frozenset(
    "__future__ array bisect builtins collections copy dataclasses enum functools heapq io "
    "itertools math operator pprint queue re string sys time typing".split()
)
# What a program may use of sys: the host resets these, or they do not change.
RESET_IN_SYS = frozenset(
    "stdin stdout stderr exit maxsize setrecursionlimit getrecursionlimit platform "
    "version_info float_info".split()
)
STARTS_PROCESSES = frozenset(
    "subprocess multiprocessing concurrent ctypes fork forkpty system popen posix_spawn".split()
)
OPENS_FILES = frozenset("open read_text read_bytes write_text write_bytes fileinput".split())
ESCAPES_SURVEY = frozenset("__import__ exec eval".split())


def imported_modules(nodes: list[ast.AST]) -> set[str]:
    modules = {alias.name for n in nodes if isinstance(n, ast.Import) for alias in n.names}
    modules |= {n.module for n in nodes if isinstance(n, ast.ImportFrom) and n.module}
    return {module.partition(".")[0] for module in modules}


def used_of_sys(nodes: list[ast.AST]) -> set[str]:
    imports = [alias for n in nodes if isinstance(n, ast.Import) for alias in n.names]
    spellings = {alias.asname or "sys" for alias in imports if alias.name == "sys"}
    used = set()
    for node in nodes:
        if isinstance(node, ast.ImportFrom) and node.module == "sys":
            used |= {alias.name for alias in node.names} - {"*"}
        elif isinstance(node, ast.Attribute) and getattr(node.value, "id", "") in spellings:
            used.add(node.attr)
    return used


def opens_named_file(node: ast.AST) -> bool:
    if not isinstance(node, ast.Call):
        return False
    name = getattr(node.func, "id", "") or getattr(node.func, "attr", "")
    if name != "open" or not node.args:
        return name in OPENS_FILES
    target = ast.dump(node.args[0])
    is_descriptor = isinstance(getattr(node.args[0], "value", None), int) or "fileno" in target
    return not is_descriptor and "/dev/std" not in target


def changes_module(node: ast.AST, modules: set[str]) -> bool:
    """Whether it assigns to something inside a module, such as collections.Counter.total."""
    if not isinstance(node, ast.Attribute) or not isinstance(node.ctx, ast.Store):
        return False
    root = node.value
    while isinstance(root, ast.Attribute):
        root = root.value
    return getattr(root, "id", "") in modules - {"sys"}


def survey(tree: ast.AST, folder: str) -> dict[str, str]:
    nodes = list(ast.walk(tree))
    modules = imported_modules(nodes)
    imported = {a.asname or a.name for n in nodes for a in getattr(n, "names", ())
                if isinstance(a, ast.alias)}
    variables = {n.id for n in nodes if isinstance(n, ast.Name)}
    attributes = {n.attr for n in nodes if isinstance(n, ast.Attribute)}
    beside = {m: PathFinder.find_spec(m, [folder]) for m in modules - set(sys.builtin_module_names)}
    siblings = {m for m, spec in beside.items() if spec and not PathFinder.find_spec(m)}
    # A mere folder of that name would not hide the library's either.
    namesakes = {m for m, spec in beside.items() if spec and spec.has_location} - siblings
    missing = {m for m in modules - siblings - set(sys.modules) if not find_spec(m)}
    foreign = {m for m in modules if "-packages/" in str(PathFinder.find_spec(m))}

    against_forking = sorted((modules | imported | attributes) & STARTS_PROCESSES)
    # No host runs finalizers as the interpreter's exit does.
    against_forking += ["__del__" for n in nodes if getattr(n, "name", "") == "__del__"]
    against_rerunning = (
        against_forking
        + sorted(modules - STATELESS)
        + sorted(variables & ESCAPES_SURVEY)
        + sorted("sys." + name for name in used_of_sys(nodes) - RESET_IN_SYS)
        + ["a module to keep state" for n in nodes if changes_module(n, imported)]
    )
    return {
        "interpreter": sys.executable,
        "modules": ",".join(sorted(modules & STATELESS)),
        "sibling": min(siblings, default=""),
        "namesake": min(namesakes, default=""),
        "foreign": min(foreign, default=""),
        "missing": min(missing, default=""),
        "opens": "yes" if any(map(opens_named_file, nodes)) else "",
        "in-process": against_rerunning[0] if against_rerunning else "",
        "fork-server": against_forking[0] if against_forking else "",
    }


def main() -> None:
    copy, name, folder = sys.argv[1:]
    with open(copy, "rb") as file:
        text = file.read()
    try:
        compile(text, name, "exec", dont_inherit=True)
    except (SyntaxError, ValueError) as error:
        sys.exit("".join(traceback.format_exception_only(type(error), error)))
    for key, value in survey(ast.parse(text), folder).items():
        sys.stdout.buffer.write(os.fsencode(f"{key}={value}\n"))


if __name__ == "__main__":
    main()
