"""Screens the candidates of a Python program, as screen.h describes.

Usage: screen_python.py CANDIDATES EDITED_FILE MAIN_FILE [MODULE_FILE...]
"""

from __future__ import annotations

import builtins
import os
import re
import resource
import sys
import tempfile
import threading
from importlib.machinery import SourceFileLoader
from types import CodeType

from python_launch import new_main, prepare

STEPS_TO_START, STEPS_A_BITE = 5000, 3000
TEST = re.compile(r"^[ \t]*(?:if|while)\b(?!.*:=)", re.MULTILINE)
COUNTS_AS_MISSES = {"+": 0, "-": 1, "!": 4}
DEEPEST_CALL = 200
MOST_MEMORY = 2 << 30
STREAMS = [os.dup(0), tempfile.mkstemp()[0], os.open(os.devnull, os.O_WRONLY)]
CANDIDATES, EDITED_FILE, *FILES = sys.argv[1:]
CODES: dict[str, CodeType] = {}  # Of the program's own files, by their paths.


def load(path: str, text: str) -> None:
    text = TEST.sub(r"\g<0> sharkcheck_step() and ", text)
    CODES[path] = compile(text, path, "exec", dont_inherit=True)


def mark(answer: str, steps: int, board: str) -> str:
    for descriptor, stream in enumerate(STREAMS):  # The last run may have closed them.
        os.dup2(stream, descriptor)
    os.pwrite(0, board.replace(",", "\n").encode(), 0)
    os.lseek(0, 0, os.SEEK_SET)
    os.ftruncate(1, 0)
    os.lseek(1, 0, os.SEEK_SET)
    sys.stdin = open(0, closefd=False)
    sys.stdout = output = open(1, "w", closefd=False)
    for name, module in list(sys.modules.items()) if len(FILES) > 1 else ():
        if getattr(module, "__file__", None) in CODES:
            del sys.modules[name]
    code = CODES[FILES[0]]
    variables = new_main(code)
    steps_left = iter(range(steps, 0, -1))
    setattr(builtins, "sharkcheck_step", steps_left.__next__)
    try:
        try:
            exec(code, variables)
        except SystemExit as stop:
            if stop.code:
                return "-"
        finally:
            if not output.closed:
                output.flush()
            variables.clear()
    except Exception:
        return "-" if next(steps_left, 0) else "!"
    printed = STREAMS[1]
    end = os.pread(printed, 64, max(0, os.lseek(printed, 0, os.SEEK_END) - 64))
    return "+" if end.split()[-1:] == [answer.encode()] else "-"


def screen(text: str, boards: list[list[str]], misses_allowed: int) -> str:
    try:
        load(EDITED_FILE, text)
    except SyntaxError:
        return ""
    marks = ""
    for answer, bites, board in boards:
        marks += mark(answer, STEPS_TO_START + STEPS_A_BITE * int(bites), board)
        misses_allowed -= COUNTS_AS_MISSES[marks[-1]]
        if misses_allowed <= 0:
            break
    return marks


def main() -> None:
    with open(CANDIDATES, encoding="utf-8", newline="") as file:
        texts = file.read().split("\0")
    misses_allowed, picks, *lines = sys.stdin.read().splitlines()
    boards = [line.split(" ", 2) for line in lines]
    os.ftruncate(0, 0)
    marks = os.dup(1)
    for path in FILES:
        with open(path, encoding="utf-8", newline="") as file:
            load(path, file.read())
    get_code = SourceFileLoader.get_code
    setattr(SourceFileLoader, "get_code",
            lambda loader, name: CODES.get(loader.path) or get_code(loader, name))
    prepare(os.devnull, os.path.dirname(FILES[0]))
    resource.setrlimit(resource.RLIMIT_DATA, (MOST_MEMORY, MOST_MEMORY))
    # Endless recursion must end soon, and a thread before its answer is read.
    sys.setrecursionlimit(DEEPEST_CALL)
    setattr(sys, "setrecursionlimit", lambda _: None)
    setattr(threading.Thread, "start", lambda thread: thread.run())
    setattr(threading.Thread, "join", lambda *_: None)
    for pick in picks.split():
        line = screen(texts[int(pick)], boards, int(misses_allowed))
        os.write(marks, f"={line}\n".encode())
    os._exit(0)


if __name__ == "__main__":
    host = sys.modules["__main__"]  # Held, so that its globals outlive its replacement.
    main()
