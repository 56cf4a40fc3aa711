"""Starts a program that opens files by name or imports from its own folder.

Whatever it reads is the board, and whatever it writes lands in the current folder.
Usage: python_launch.py COPY ORIGINAL_FOLDER
"""

import builtins
import io
import os
import sys

TYPE_CHECKING = False  # Importing typing would slow every start.
if TYPE_CHECKING:
    from types import CodeType
    from typing import Any

real_open = io.open
SYSTEM_FOLDERS = ("/dev/", "/proc/", "/sys/", os.path.dirname(os.__file__) + "/")


def redirected(path: str, mode: str) -> str:
    writes = "r" not in mode
    is_library = path.endswith((".py", ".pyc")) or "-packages/" in path
    if path.startswith(SYSTEM_FOLDERS) or (is_library and not writes):
        return path
    local = "_" + path.replace("\\", "/").rpartition("/")[2]
    return local if writes or os.path.exists(local) else "/dev/stdin"


def redirecting_open(file: "Any", mode: str = "r", *more: "Any", **options: "Any") -> "Any":
    if not isinstance(file, int):
        file = redirected(os.fsdecode(file), mode)
    elif file <= 2 and len(more) < 5:
        # A warm host needs the standard descriptors for the next board.
        options["closefd"] = False
    return real_open(file, mode, *more, **options)


def prepare(copy: str, folder: str) -> "CodeType":
    """Makes the interpreter ready for the program, and compiles it."""
    with real_open(copy, "rb") as file:
        code: "CodeType" = compile(file.read(), copy, "exec", dont_inherit=True)
    builtins.open = io.open = redirecting_open
    sys.argv = [copy]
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
