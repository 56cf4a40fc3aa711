"""Runs a part of the topic `faulty_lines`. $SHARKCHECK_RELEASED is measured too, if it is set."""

import argparse
import json
from dataclasses import asdict
from fnmatch import fnmatchcase
from pathlib import Path

from locating import accuracy
from locating.faults import PROGRAMS, Fault, read_faults
from search_topics import BUILDS


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser("PYTHONPATH=bench python3 -m locating", description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help="a program, PROGRAM/VERSION, "
                        "language or kind, with wildcards if you like (default: all)")
    parser.add_argument("--sharkcheck", default=BUILDS["this build"], metavar="PATH")
    parser.add_argument("--programs", type=Path, default=PROGRAMS, metavar="DIR",
                        help="another set of programs and faults")
    parser.add_argument("--full", action="store_true",
                        help="run `check` to its patch, instead of `explain` to its suspects")
    parser.add_argument("--restyle", action="store_true", help="also try each restyling")
    parser.add_argument("--json", type=Path, metavar="FILE", help="save each fault's result")
    parser.add_argument("--right", type=int, metavar="N",
                        help="instead, count the right programs that are accused on N boards")
    return parser.parse_args()


def is_named(fault: Fault, pattern: str) -> bool:
    return any(fnmatchcase(name, pattern)
               for name in (fault.name, fault.program.stem, fault.language, fault.kind))


def choose(faults: list[Fault], patterns: list[str]) -> list[Fault]:
    for pattern in patterns:
        if not any(is_named(fault, pattern) for fault in faults):
            raise SystemExit(f"No fault is named '{pattern}'.")
    return [fault for fault in faults if any(is_named(fault, each) for each in patterns or ["*"])]


def record(result: accuracy.Result) -> dict[str, object]:
    fault = result.fault
    return {"build": result.build, "fault": fault.name, "language": fault.language,
            "kind": fault.kind, "is_single": fault.is_single, "lines": sorted(fault.lines),
            "rank": result.rank, **asdict(result.trial),
            "restyled": {style: asdict(trial) if trial else None
                         for style, trial in result.restyled.items()}}


def main(options: argparse.Namespace) -> None:
    faults = choose(read_faults(options.programs), options.names)
    with accuracy.with_empty_caches({**BUILDS, "this build": options.sharkcheck}) as builds:
        if options.right is not None:
            return accuracy.print_accusations(builds, accuracy.programs_of(faults), options.right)
        results = []
        for result in accuracy.measure(builds, faults, options.full, options.restyle):
            results.append(result)
            if options.json:  # After each, so that an interrupted run keeps what it has.
                options.json.write_text(json.dumps([*map(record, results)], indent=1) + "\n")
    accuracy.print_accuracy(results, options.full)
    if options.restyle:
        accuracy.print_restylings(results)
    accuracy.print_failures(results)


if __name__ == "__main__":
    main(read_options())
