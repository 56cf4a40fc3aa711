"""Runs a program and reports its variables, as tracers.h describes.

Usage: python_tracer.py MOST_LINES MOST_ITEMS NEXT_OFFSET COPY ORIGINAL_FOLDER
"""

from __future__ import annotations

import array
import dis
import io
import os
import sys
import threading
from collections import deque
from itertools import islice
from operator import is_
from types import CodeType, FrameType, GetSetDescriptorType, MemberDescriptorType, ModuleType

import python_launch

TYPE_CHECKING = False  # Importing typing would slow every start.
if TYPE_CHECKING:
    from typing import Any, Callable, Iterable

    Reader = Callable[[Any], dict[Any, Any]]

MOST_LINES, MOST_ITEMS, FIRST_OFFSET = map(int, sys.argv[1:4])
INDICES: list[str | None] = [str(index) for index in range(MOST_ITEMS)]
SEQUENCES = (list, tuple, deque, bytearray, bytes, array.array)
SETS = (set, frozenset)
CHANGING_OPERATIONS = ("STORE_SUBSCR", "STORE_SLICE", "STORE_ATTR", "DELETE_", "CALL", "INPLACE_")
COMPREHENSIONS = ("<listcomp>", "<setcomp>", "<dictcomp>", "<genexpr>")
LONGEST_NUMERAL = 3
# What is code or plumbing, and no state that the trace could lack.
NOT_STATE = (type(None), type, ModuleType, io.IOBase.__base__ or io.IOBase)
USERS_MODULES = {"__main__", "types"}

# A program may hook any attribute, operator or iteration of its objects and classes, even the
# `__class__` that isinstance() asks for. So values are read only through the built-in types.


def of_class(kind: type, name: str) -> Any:
    return vars(type)[name].__get__(kind)


def members_of(kind: type) -> dict[str, Any]:
    bases = reversed(of_class(kind, "__mro__"))
    return {name: item for base in bases for name, item in of_class(base, "__dict__").items()}


def spell_key(key: Any) -> str | None:
    kind = type(key)
    if kind is str:
        return key if key.isidentifier() else None
    if issubclass(kind, int):
        return int.__repr__(key)
    if issubclass(kind, tuple) and tuple.__len__(key) == 2:
        parts = list(tuple.__iter__(key))
        is_pair = all(issubclass(type(part), int) for part in parts)
        return ",".join(map(int.__repr__, parts)) if is_pair else None
    return None


def spelled(items: Iterable[tuple[Any, Any]]) -> dict[Any, Any]:
    return {spell_key(key): value for key, value in items}


def reader_of(value: Any) -> Reader | None:
    """What gives the slots of such a value. None if it is neither a container nor the user's."""
    kind = type(value)
    members = members_of(kind)
    if issubclass(kind, dict):
        return lambda mapping: spelled(islice(dict.items(mapping), MOST_ITEMS))
    base: Any = next((base for base in SEQUENCES + SETS if issubclass(kind, base)), None)
    if base in SETS:
        return lambda keys: spelled((key, 1) for key in islice(base.__iter__(keys), MOST_ITEMS))
    if base is not None:
        fields = members.get("_fields")
        keys = list(map(spell_key, fields)) if type(fields) is tuple else INDICES
        return lambda items: dict(zip(keys, base.__iter__(items)))
    is_class = issubclass(kind, type)
    if of_class(value if is_class else kind, "__module__") not in USERS_MODULES:
        return None
    if is_class:
        return lambda owner: spelled(of_class(owner, "__dict__").items())
    stored = {name: member for name, member in members.items()
              if type(member) is MemberDescriptorType or type(member) is GetSetDescriptorType}
    return lambda record: attributes_of(record, stored)


def attributes_of(record: Any, descriptors: dict[str, Any]) -> dict[Any, Any]:
    slots = {}
    for name, descriptor in descriptors.items():
        if name == "__dict__":
            slots.update(spelled(dict.items(descriptor.__get__(record))))
        elif name[:2] != "__":
            try:
                slots[name] = descriptor.__get__(record)
            except AttributeError:
                pass  # It is not set yet.
    return slots


class Known:
    """An object as it was last reported. It is held, so that no other takes its address."""

    def __init__(self, number: int, value: Any) -> None:
        self.number = number
        self.value = value
        self.read: Reader = dict
        self.slots: dict[Any, Any] = {}
        self.parts: dict[Any, Known] = {}
        self.visit = 0
        self.contents: list[Any] = []

    def may_differ(self) -> bool:
        """A quick test, which clears a plain container that holds what it did when last asked."""
        value = self.value
        kind = type(value)
        if kind is list or kind is tuple:
            return len(value) != len(self.slots) or not all(map(is_, value, self.slots.values()))
        if kind is not dict or not 0 < len(value) <= MOST_ITEMS:
            self.contents = []
            return True
        before, self.contents = self.contents, [*value, *value.values()]
        return len(before) != len(self.contents) or not all(map(is_, before, self.contents))


class Tracer:
    def __init__(self, program: CodeType, variables: dict[str, Any], folder: str) -> None:
        self.file = open(os.environ["SHARKCHECK_TRACE"], "wb", buffering=0)
        self.next_offset = FIRST_OFFSET
        self.folder = folder
        # By file. None for a library's.
        self.offsets: dict[str, int | None] = {program.co_filename: 0}
        self.modules = [variables]
        self.owners: dict[str, dict[str, Any]] = {}
        self.readers: dict[int, tuple[type, Reader | None]] = {}
        self.events: list[str] = []
        self.known: dict[int, Known] = {}
        self.globals = Known(0, None)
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

    def reader_for(self, value: Any) -> Reader | None:
        kind = value if issubclass(type(value), type) else type(value)
        key = -id(kind) if kind is value else id(kind)
        if key not in self.readers:
            self.readers[key] = kind, reader_of(value)
            is_state = not (issubclass(type(value), NOT_STATE) or callable(value))
            if self.readers[key][1] is None and is_state:
                self.events.append("U " + of_class(kind, "__name__"))
        return self.readers[key][1]

    def spell(self, value: Any) -> str:
        kind = type(value)
        if issubclass(kind, int):
            return int.__repr__(value) if int.bit_length(value) < 64 else "_"
        if kind is str and len(value) <= LONGEST_NUMERAL and value.isdecimal():
            return str(int(value))
        known = self.known.get(id(value))
        if known is None:
            reader = self.reader_for(value)
            if reader is None:
                return "_"
            known = self.known[id(value)] = self.new_object(value)
            known.read = reader
            self.events.append("O %d" % known.number)
            self.update(known, reader(value))
        return "@%d" % known.number

    def update(self, known: Known, slots: dict[Any, Any]) -> None:
        before, known.slots = known.slots, slots
        changes = [(key, None) for key in before if key not in slots]
        changes += [item for item in slots.items() if before.get(item[0]) is not item[1]]
        for key, value in changes:
            # The compiler's own variables start with one of these.
            if key is None or key.startswith(("__", ".")):
                continue
            self.events.append("S %d %s %s" % (known.number, key, self.spell(value)))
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
            if known.may_differ():
                self.update(known, known.read(known.value))
            pending += known.parts.values()

    def offset_of(self, frame: FrameType) -> int | None:
        """Takes in a module that was imported from the program's folder, when it first runs."""
        path = frame.f_code.co_filename
        if path not in self.offsets:
            name = str(frame.f_globals.get("__name__"))
            stem = os.path.join(self.folder, *name.split("."))
            self.offsets[path] = None
            if path in (stem + ".py", os.path.join(stem, "__init__.py")):
                self.offsets[path] = self.next_offset
                self.events.append("F %d %s" % (self.next_offset, path))
                with open(path, "rb") as file:
                    self.next_offset += len(file.read().splitlines()) + 1
                self.modules.append(frame.f_globals)
                USERS_MODULES.add(name)
        return self.offsets[path]

    def line_of(self, frame: FrameType) -> int:
        return (self.offsets[frame.f_code.co_filename] or 0) + (frame.f_lineno or 1)

    def all_globals(self) -> dict[str, Any]:
        """A name is its first module's. Another's variable of that name gets a prime."""
        if len(self.modules) == 1:
            return dict(self.modules[0])
        merged = {}
        for primes, module in enumerate(self.modules, 1):
            for name, value in module.items():
                owner = self.owners.setdefault(name, module)
                merged[name if owner.get(name) is value else name + "'" * primes] = value
        return merged

    def report_changes(self, frame: FrameType) -> None:
        roots = [self.globals, self.frames[-1]]
        if self.may_have_changed:
            self.update_reachable(roots)
        self.update(self.globals, self.all_globals())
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
        if self.offset_of(frame) is None or code.co_name in COMPREHENSIONS:
            return None
        self.catch()
        caller = frame.f_back
        while caller is not None and caller.f_trace is None:
            caller = caller.f_back
        if caller is not None:
            self.report_changes(caller)
        self.frames.append(self.new_object(frame))
        self.events.append("C %d %s\nL %d" % (self.objects, code.co_name, self.line_of(frame)))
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
            self.write()
        else:
            self.catch()
            self.report_changes(frame)
            self.start_line(frame)
        return self.on_step

    def start_line(self, frame: FrameType) -> None:
        self.may_have_changed = self.can_change_objects(frame)
        self.events.append("L %d" % self.line_of(frame))
        self.lines += 1
        if self.lines == MOST_LINES:
            self.events.append("T")
            self.write()
            os._exit(0)
        self.write()

    def write(self) -> None:
        self.file.write(("\n".join(self.events) + "\n").encode(errors="replace"))
        self.events.clear()


def describe(error: Exception) -> str:
    """An exception of the program's own has only its name, as its text may come from a hook."""
    name: str = of_class(type(error), "__name__")
    if of_class(type(error), "__module__") in USERS_MODULES:
        return name
    return "%s: %s" % (name, " ".join(str(error).split()))


def main() -> None:
    copy, folder = sys.argv[4:]
    program = python_launch.prepare(copy, folder)
    variables = python_launch.new_main(program)
    tracer = Tracer(program, variables, folder)
    threading.settrace(tracer.on_call)
    sys.settrace(tracer.on_call)
    try:
        exec(program, variables)
    except Exception as error:
        sys.settrace(None)
        tracer.events.append("X " + describe(error))
        tracer.write()
        raise


if __name__ == "__main__":
    own_module = sys.modules["__main__"]  # Held, so that its globals outlive its replacement.
    main()
