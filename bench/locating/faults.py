"""The right programs and their faulty versions, with the lines that are at fault."""

import difflib
import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

PROGRAMS = Path(__file__).resolve().parent / "programs"
LANGUAGES = {".c": "C", ".cpp": "C++", ".java": "Java", ".js": "JavaScript", ".py": "Python"}
KINDS = ["shared-state", "turn", "shark", "scoring", "edge"]


class Line(NamedTuple):
    text: str
    number: int = 0  # In the faulty version as it was written; 0 if a restyling added the line.


Files = dict[str, list[Line]]  # By name, and the main file first.


def one_file(name: str, text: str) -> Files:
    return {name: [Line(line, number) for number, line in enumerate(text.splitlines(), 1)]}


@dataclass(frozen=True)
class Fault:
    """A faulty version of a program."""

    program: Path
    name: str  # PROGRAM/VERSION
    kind: str
    is_single: bool
    board: str
    text: str
    lines: frozenset[int]

    @property
    def language(self) -> str:
        return LANGUAGES[self.program.suffix]

    @property
    def files(self) -> Files:
        return one_file(self.program.name, self.text)


def find_once(part: str, text: str) -> int:
    at = text.find(part)
    if at < 0 or at != text.rfind(part):
        raise ValueError(f"{part!r} is {'missing' if at < 0 else 'there more than once'}")
    return at


def apply_edits(right: str, edits: list[Any]) -> tuple[str, list[int]]:
    """The faulty text, and where in it each edit's replacement begins. The edits are in order."""
    faulty, done, starts = "", 0, []
    for edit in edits:
        at = right.index(edit["from"])
        if at < done:
            raise ValueError(f"{edit['from']!r} overlaps another edit")
        faulty += right[done:at]
        starts.append(len(faulty))
        faulty += edit["to"]
        done = at + len(edit["from"])
    return faulty + right[done:], starts


def lines_of(part: str, at: int, text: str) -> range:
    """The numbers of the lines that hold this part of the text, but for its outer blanks."""
    first = text.count("\n", 0, at + len(part) - len(part.lstrip())) + 1
    return range(first, first + part.strip().count("\n") + 1)


def code_lines(text: str) -> dict[int, str]:
    return {number: line for number, line in enumerate(text.splitlines(), 1)
            if line.strip() and not line.lstrip().startswith(("//", "# "))}


def lines_at_fault(edit: Any, at: int, faulty: str) -> set[int]:
    """The lines of code that the edit changed. For a pure deletion, the nearest on each side."""
    before = code_lines(faulty[:at] + edit["from"] + faulty[at + len(edit["to"]):])
    after = code_lines(faulty)
    numbers = list(after)
    matcher = difflib.SequenceMatcher(None, [*before.values()], [*after.values()], autojunk=False)
    new: set[int] = set()
    beside_gaps: set[int] = set()
    for change, _, _, begin, end in matcher.get_opcodes():
        if change == "delete":
            beside_gaps.update(numbers[max(begin - 1, 0):end + 1])
        elif change != "equal":
            new.update(numbers[begin:end])
    if not new and not beside_gaps:
        raise ValueError(f"{edit['from']!r} changes no code")
    if new:
        beside_gaps.intersection_update(lines_of(edit["to"], at, faulty))
    return new.union(beside_gaps, *(lines_of(part, find_once(part, faulty), faulty)
                                    for part in edit.get("also", [])))


def read_fault(program: Path, entry: Any) -> Fault:
    name = f"{program.stem}/{entry['name']}"
    right = program.read_text(encoding="utf-8")
    try:
        if entry["kind"] not in KINDS:
            raise ValueError(f"there is no kind {entry['kind']!r}")
        edits = sorted(entry["edits"], key=lambda edit: find_once(edit["from"], right))
        text, starts = apply_edits(right, edits)
        lines = frozenset(line for edit, at in zip(edits, starts)
                          for line in lines_at_fault(edit, at, text))
    except ValueError as error:
        raise ValueError(f"{name}: {error}") from None
    is_single = entry.get("faults", len(edits)) == 1  # One mistake may take several edits.
    return Fault(program, name, entry["kind"], is_single, entry["board"], text, lines)


def read_faults(folder: Path = PROGRAMS) -> list[Fault]:
    return [read_fault(program, entry)
            for program in sorted(folder.iterdir()) if program.suffix in LANGUAGES
            for entry in json.loads(program.with_suffix(".faults.json").read_bytes())]
