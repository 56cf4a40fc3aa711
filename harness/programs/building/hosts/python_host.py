"""The warm host of a Python program. It speaks the protocol of protocol.h.

in-process:  runs the compiled program in fresh globals, with real descriptors 0 and 1.
fork-server: does the same in a child.
Usage: python_host.py MODE COPY ORIGINAL_FOLDER MODULES
The folder is empty for a program that a fresh process starts without python_launch.py.
"""

from __future__ import annotations

import atexit
import builtins
import gc
import mmap
import os
import signal
import struct
import sys
from io import TextIOBase
from types import CodeType

from python_launch import new_main, prepare

EXCHANGE_FILE, ORDER_PIPE, ANSWER_PIPE = 3, 4, 5
BOARD_BYTES, KEPT_OUTPUT, MOST_BOARDS = 71, 124, 4096
DONE_AT, BOARDS_AT = 4, 64
OUTPUTS_AT = BOARDS_AT + MOST_BOARDS * BOARD_BYTES
HEADER = struct.Struct("=IIQ")
OUTPUT = struct.Struct(f"=I{KEPT_OUTPUT}s")


def give_up(reason: str) -> None:
    os.write(ANSWER_PIPE, reason.encode())
    os._exit(1)


def flush_if_open(stream: TextIOBase) -> None:
    try:
        stream.flush()
    except ValueError:
        pass  # The program closed or detached it.


def end_like(status: int) -> None:
    """The harness can then tell the program's own crash from a kill from outside."""
    if os.WIFSIGNALED(status):
        if os.WTERMSIG(status) != signal.SIGKILL:
            signal.signal(os.WTERMSIG(status), signal.SIG_DFL)
        os.kill(os.getpid(), os.WTERMSIG(status))
    os._exit(os.WEXITSTATUS(status) or 1)


class Host:
    def __init__(self, code: CodeType, modules: list[str]) -> None:
        self.code = code
        self.module = sys.modules["__main__"]  # Held, so that its globals outlive its replacement.
        self.exchange = mmap.mmap(EXCHANGE_FILE, 0)
        self.encoding = sys.stdout.encoding
        self.errors = sys.stderr
        self.first_streams = sys.stdin, sys.stdout  # Held, like the module.
        # The program may close the standard descriptors.
        self.input, self.output, self.nowhere = os.dup(0), os.dup(1), os.dup(2)
        self.recursion_limit = sys.getrecursionlimit()
        watched = [builtins] + [__import__(name) for name in modules if name != "sys"]
        self.watched = [(vars(module), dict(vars(module))) for module in watched]
        self.names_in_sys = len(vars(sys))

    def run_program(self) -> None:
        """Returns only if the program ends well."""
        output = open(1, "w", encoding=self.encoding, closefd=False)
        source = open(0, encoding=self.encoding, closefd=False)
        vars(sys).update(stdin=source, __stdin__=source, stdout=output, __stdout__=output)
        sys.stderr = self.errors
        sys.setrecursionlimit(self.recursion_limit)
        variables = new_main(self.code)
        try:
            exec(self.code, variables)
        except SystemExit as stop:
            if stop.code is not None and (not isinstance(stop.code, int) or stop.code != 0):
                raise
        if "threading" in sys.modules:
            sys.modules["threading"]._shutdown()
        atexit._run_exitfuncs()
        # As at the interpreter's exit, a standard stream that cannot be flushed is a failure.
        for stream in (sys.stdout, sys.stderr):
            if stream is not None and not getattr(stream, "closed", False):
                stream.flush()
        flush_if_open(output)
        size = os.lseek(self.output, 0, os.SEEK_END)
        sys.stdin, sys.stdout = source, output
        variables.clear()
        flush_if_open(output)
        if os.lseek(self.output, 0, os.SEEK_END) != size:
            give_up("the program prints while the interpreter shuts down")

    def run_in_process(self) -> None:
        self.run_program()
        if len(vars(sys)) != self.names_in_sys or any(now != then for now, then in self.watched):
            give_up("the program keeps state in a module")
        self.restore_descriptors()

    def restore_descriptors(self) -> None:
        for standard, own in enumerate((self.input, self.output, self.nowhere)):
            os.dup2(own, standard)

    def run_in_child(self) -> None:
        child = os.fork()
        if child == 0:
            self.run_program()
            os._exit(0)
        _, status, usage = os.wait4(child, 0)
        _, _, memory_limit = HEADER.unpack_from(self.exchange)
        if status != 0 or usage.ru_maxrss * 1024 > memory_limit:
            end_like(status)

    def run_batch(self, forks: bool) -> None:
        exchange = self.exchange
        count, _, _ = HEADER.unpack_from(exchange)
        for index in range(count):
            start = BOARDS_AT + index * BOARD_BYTES
            os.pwrite(0, exchange[start:start + BOARD_BYTES], 0)
            os.lseek(0, 0, os.SEEK_SET)
            os.ftruncate(1, 0)
            if forks:
                self.run_in_child()
            else:
                self.run_in_process()
            size = os.lseek(1, 0, os.SEEK_END)
            end = os.pread(1, KEPT_OUTPUT, max(0, size - KEPT_OUTPUT))
            OUTPUT.pack_into(exchange, OUTPUTS_AT + index * OUTPUT.size, size, end)
            exchange[DONE_AT:DONE_AT + 4] = (index + 1).to_bytes(4, sys.byteorder)

    def serve(self, forks: bool) -> None:
        if hasattr(gc, "freeze"):
            gc.freeze()
        try:
            while os.write(ANSWER_PIPE, b".") and os.read(ORDER_PIPE, 1):
                self.run_batch(forks)
        finally:
            os._exit(1)


def main() -> None:
    mode, copy, folder, modules = sys.argv[1:]
    host = Host(prepare(copy, folder), modules.split(",") if modules else [])
    host.serve(forks=mode == "fork-server")


if __name__ == "__main__":
    main()
