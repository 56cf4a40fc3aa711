"""Runs a program and reports its variables, as tracers.h describes.

Usage: python_tracer.py MOST_LINES MOST_ITEMS COPY ORIGINAL_FOLDER
"""

from __future__ import annotations

import array
import atexit
import dis
import os
import sys
import threading
from collections import deque
from itertools import islice
from operator import is_
from types import CodeType, FrameType

import python_launch

TYPE_CHECKING = False  # Importing typing would slow every start.
if TYPE_CHECKING:
    from typing import Any

MOST_LINES, MOST_ITEMS = int(sys.argv[1]), int(sys.argv[2])
SEQUENCES = (list, tuple, deque, bytearray, bytes, array.array)
CHANGING_OPERATIONS = ("STORE_SUBSCR", "STORE_SLICE", "STORE_ATTR", "DELETE_", "CALL", "INPLACE_")
COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")
EVENTS_A_WRITE = 4096
LONGEST_NUMERAL = 3


def spell_key(key: Any) -> str | None:
    if isinstance(key, int):
        return str(int(key))
    if isinstance(key, tuple) and len(key) == 2 and all(isinstance(part, int) for part in key):
        return "%d,%d" % key
    return key if isinstance(key, str) and key.isidentifier() and key[:2] != "__" else None


def is_users(value: Any) -> bool:
    kind = value if isinstance(value, type) else type(value)
    return kind.__module__ in ("__main__", "types")


def slots_of(value: Any) -> dict[Any, Any]:
    if isinstance(value, dict):
        return dict(islice(value.items(), MOST_ITEMS))
    if isinstance(value, SEQUENCES):
        return dict(zip(getattr(value, "_fields", range(MOST_ITEMS)), value))
    if isinstance(value, (set, frozenset)):
        return dict.fromkeys(islice(value, MOST_ITEMS), 1)
    if hasattr(value, "__dict__"):
        return dict(vars(value))
    return {name: getattr(value, name, None) for name in getattr(value, "__slots__", ())}


class Known:
    """An object as it was last reported. It is held, so that no other takes its address."""

    def __init__(self, number: int, value: Any) -> None:
        self.number = number
        self.value = value
        self.slots: dict[Any, Any] = {}
        self.parts: dict[Any, Known] = {}
        self.visit = 0


class Tracer:
    def __init__(self, program: CodeType, variables: dict[str, Any]) -> None:
        self.file = open(os.environ["SHARKCHECK_TRACE"], "w", encoding="utf-8")
        self.filename = program.co_filename
        self.events: list[str] = []
        self.known: dict[int, Known] = {}
        self.globals = Known(0, variables)
        self.frames: list[Known] = []
        self.changing_lines: dict[CodeType, set[int]] = {}
        self.objects = self.lines = self.visit = 0
        self.may_have_changed = True
        self.raising = False
        # Held back until the exception is caught, so that a fatal one is shown where it arose.
        self.unwound = 0

    def new_object(self, value: Any) -> Known:
        self.objects += 1
        return Known(self.objects, value)

    def spell(self, value: Any) -> str:
        if isinstance(value, int):
            return str(int(value)) if abs(value) < 2**63 else "_"
        if isinstance(value, str):
            return str(int(value)) if len(value) <= LONGEST_NUMERAL and value.isdecimal() else "_"
        known = self.known.get(id(value))
        if known is None:
            if not isinstance(value, (dict, set, frozenset) + SEQUENCES) and not is_users(value):
                return "_"
            known = self.known[id(value)] = self.new_object(value)
            self.events.append("O %d" % known.number)
            self.update(known, slots_of(value))
        return "@%d" % known.number

    def update(self, known: Known, slots: dict[Any, Any]) -> None:
        before, known.slots = known.slots, slots
        changes = [(key, None) for key in before if key not in slots]
        changes += [item for item in slots.items() if before.get(item[0]) is not item[1]]
        for key, value in changes:
            name = spell_key(key)
            if name is None:
                continue
            self.events.append("S %d %s %s" % (known.number, name, self.spell(value)))
            if id(value) in self.known:
                known.parts[key] = self.known[id(value)]
            else:
                known.parts.pop(key, None)

    def update_reachable(self, roots: list[Known]) -> None:
        self.visit += 1
        pending = [part for root in roots for part in root.parts.values()]
        while pending:
            known = pending.pop()
            if known.visit == self.visit:
                continue
            known.visit = self.visit
            value = known.value
            if not (type(value) in (list, tuple) and len(value) == len(known.slots)
                    and all(map(is_, value, known.slots.values()))):
                self.update(known, slots_of(value))
            pending += known.parts.values()

    def report_changes(self, frame: FrameType) -> None:
        roots = [self.globals, self.frames[-1]]
        if self.may_have_changed:
            self.update_reachable(roots)
        self.update(self.globals, dict(frame.f_globals))
        if frame.f_code.co_name != "<module>":
            self.update(self.frames[-1], dict(frame.f_locals))
        # The line may have assigned to a `nonlocal` variable.
        captured = set(frame.f_code.co_freevars)
        for outer in self.frames[:-1] if captured else ():
            if not captured.isdisjoint(outer.value.f_code.co_cellvars):
                self.update(outer, dict(outer.value.f_locals))

    def can_change_objects(self, frame: FrameType) -> bool:
        code = frame.f_code
        if code not in self.changing_lines:
            starts = dict(dis.findlinestarts(code))
            self.changing_lines[code] = set()
            line = code.co_firstlineno
            for step in dis.get_instructions(code):
                line = starts.get(step.offset) or line
                in_place = step.opname == "BINARY_OP" and step.argrepr.endswith("=")
                if in_place or step.opname.startswith(CHANGING_OPERATIONS):
                    self.changing_lines[code].add(line)
        return frame.f_lineno in self.changing_lines[code]

    def catch(self) -> None:
        self.events += ["R _"] * self.unwound
        self.unwound = 0
        self.raising = False

    def on_call(self, frame: FrameType, event: str, argument: Any) -> Any:
        code = frame.f_code
        if code.co_filename != self.filename or code.co_name in COMPREHENSIONS:
            return None
        self.catch()
        caller = frame.f_back
        while caller is not None and caller.f_trace is None:
            caller = caller.f_back
        if caller is not None:
            self.report_changes(caller)
        self.frames.append(self.new_object(frame))
        self.events.append("C %d %s\nL %d" % (self.objects, code.co_name, frame.f_lineno or 1))
        self.may_have_changed = False
        self.report_changes(frame)
        return self.on_step

    def on_step(self, frame: FrameType, event: str, argument: Any) -> Any:
        if event == "exception":
            self.raising = not issubclass(argument[0], (StopIteration, GeneratorExit))
        elif event == "return" and self.raising:
            self.frames.pop()
            self.unwound += 1
        elif event == "return":
            self.report_changes(frame)
            self.events.append("R " + self.spell(argument))
            self.frames.pop()
            self.may_have_changed = True
        else:
            self.catch()
            self.report_changes(frame)
            self.start_line(frame)
        return self.on_step

    def start_line(self, frame: FrameType) -> None:
        self.may_have_changed = self.can_change_objects(frame)
        self.events.append("L %d" % (frame.f_lineno or 1))
        self.lines += 1
        if self.lines == MOST_LINES:
            self.events.append("T")
            self.write()
            os._exit(0)
        if len(self.events) > EVENTS_A_WRITE:
            self.write()

    def write(self) -> None:
        self.file.write("".join(event + "\n" for event in self.events))
        self.file.flush()
        self.events.clear()


def main() -> None:
    program = python_launch.prepare(*sys.argv[3:])
    variables = python_launch.new_main(program)
    tracer = Tracer(program, variables)
    atexit.register(tracer.write)
    threading.settrace(tracer.on_call)
    sys.settrace(tracer.on_call)
    try:
        exec(program, variables)
    except Exception as error:
        sys.settrace(None)
        tracer.events.append("X %s: %s" % (type(error).__name__, " ".join(str(error).split())))
        raise


if __name__ == "__main__":
    own_module = sys.modules["__main__"]  # Held, so that its globals outlive its replacement.
    main()
