"""Starts a program that imports from its own folder.

Usage: python_launch.py COPY ORIGINAL_FOLDER
"""

import builtins
import sys

TYPE_CHECKING = False  # Importing typing would slow every start.
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any


def prepare(copy: str, folder: str) -> "CodeType":
    """Makes the interpreter ready for the program, and compiles it.

    Without a folder, the interpreter stays as for a program that is started directly.
    """
    with open(copy, "rb") as file:
        code: "CodeType" = compile(file.read(), copy, "exec", dont_inherit=True)
    sys.argv = [copy]
    if folder:
        # Last, so that another exercise called queue.py does not hide the library's.
        sys.path.append(folder)
    return code


def new_main(code: "CodeType") -> "dict[str, Any]":
    """The globals of an empty __main__ module."""
    module = sys.modules["__main__"] = type(sys)("__main__")
    module.__dict__.update(__file__=code.co_filename, __builtins__=builtins)
    return module.__dict__


if __name__ == "__main__":
    launcher = sys.modules["__main__"]  # Held, so that its globals outlive its replacement.
    program = prepare(*sys.argv[1:])
    exec(program, new_main(program))
