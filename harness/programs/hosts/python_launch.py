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
real_os_open = os.open
SYSTEM_FOLDERS = ("/dev/", "/proc/", "/sys/", os.path.dirname(os.__file__) + "/")


def redirected(file: "Any", writes: bool) -> str:
    path = os.fsdecode(file)
    is_library = path.endswith((".py", ".pyc")) or "-packages/" in path
    if path.startswith(SYSTEM_FOLDERS) or (is_library and not writes) or os.path.isdir(path):
        return path
    # One way to open a file may call another, so a name may come here twice.
    local = "_" + path.replace("\\", "/").rpartition("/")[2].lstrip("_")
    return local if writes or os.path.exists(local) else "/dev/stdin"


class Redirecting:
    """No plain functions: pathlib before 3.11 keeps these in a class, which would bind them."""

    def open(self, file: "Any", mode: str = "r", *more: "Any", **options: "Any") -> "Any":
        if not isinstance(file, int):
            file = redirected(file, "r" not in mode)
        return real_open(file, mode, *more, **options)

    def os_open(self, path: "Any", flags: int, *more: "Any", **options: "Any") -> int:
        return real_os_open(redirected(path, flags & os.O_CREAT != 0), flags, *more, **options)


def prepare(copy: str, folder: str) -> "CodeType":
    """Makes the interpreter ready for the program, and compiles it.

    Without a folder, the interpreter stays as for a program that is started directly.
    """
    with real_open(copy, "rb") as file:
        code: "CodeType" = compile(file.read(), copy, "exec", dont_inherit=True)
    sys.argv = [copy]
    if folder:
        builtins.open = io.open = Redirecting().open
        os.open = Redirecting().os_open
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
