"""Measures builds on the faults, turn about so that they share the load, and prints the tables."""

import statistics
import sys
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Callable, Iterator

from locating.faults import KINDS, LANGUAGES, Fault, one_file, read_faults
from locating.restyle import RESTYLINGS, restylings
from locating.trials import Build, Trial
from measure import table
from search_topics import BUILDS

Builds = dict[str, Build]


@dataclass
class Result:
    """What one build made of one fault."""

    build: str
    fault: Fault
    trial: Trial
    restyled: dict[str, Trial | None] = field(default_factory=dict)  # None if it was not restyled.

    @property
    def rank(self) -> int | None:
        """That of the first suspect that is at fault, from 1."""
        return next((rank for rank, line in enumerate(self.trial.suspects, 1)
                     if line in self.fault.lines), None)


@contextmanager
def with_empty_caches(paths: dict[str, str]) -> Iterator[Builds]:
    with tempfile.TemporaryDirectory() as folder:
        yield {name: Build(path, Path(folder) / str(at))
               for at, (name, path) in enumerate(paths.items())}


def measure(builds: Builds, faults: list[Fault], full: bool, restyle: bool) -> Iterator[Result]:
    attempt = Build.check if full else Build.trace
    for fault in faults:
        for name, build in builds.items():
            result = Result(name, fault, attempt(build, fault.files, fault.board))
            if restyle:
                before = build.wrong_output(fault.files, fault.board)
                for style, files in restylings(fault.files).items():
                    is_restyled = (before is not None and files != fault.files
                                   and build.wrong_output(files, fault.board) == before)
                    result.restyled[style] = (attempt(build, files, fault.board) if is_restyled
                                              else None)
            print(f"{name}: {fault.name}: suspects {result.trial.suspects}, at fault "
                  f"{sorted(fault.lines)}", file=sys.stderr)
            yield result


def share(outcomes: list[bool]) -> str:
    return f"{sum(outcomes)} of {len(outcomes)}"


def patch_columns(results: list[Result]) -> list[str]:
    seconds = [result.trial.seconds_to_patch for result in results
               if result.trial.seconds_to_patch is not None]
    return [*(share([result.trial.seconds_to_patch is not None for result in results
                     if result.fault.is_single == is_single]) for is_single in (True, False)),
            f"{statistics.median(seconds):.1f} s" if seconds else "none"]


def by_build(results: list[Result]) -> dict[str, list[Result]]:
    return {build: [result for result in results if result.build == build]
            for build in dict.fromkeys(result.build for result in results)}


def print_accuracy(results: list[Result], full: bool) -> None:
    groupings: list[tuple[list[str], Callable[[Fault], str]]] = [
        ([*LANGUAGES.values()], lambda fault: fault.language), (KINDS, lambda fault: fault.kind),
        (["all"], lambda fault: "all")]
    rows = []
    for groups, group_of in groupings:
        for group in groups:
            chosen = [result for result in results if group_of(result.fault) == group]
            for build, its in by_build(chosen).items():
                rows.append([group, build, share([result.rank == 1 for result in its]),
                             share([result.rank is not None for result in its]),
                             *(patch_columns(its) if full else [])])
    table("check|build|first suspect|among three|patch, one fault|patch, several|median to patch"
          if full else "the trace alone|build|first suspect|among three", rows)


def print_restylings(results: list[Result]) -> None:
    rows = []
    for style in RESTYLINGS:
        for build, its in by_build([each for each in results if style in each.restyled]).items():
            pairs = [(result, trial) for result in its if (trial := result.restyled[style])]
            changed = [trial.suspects[:1] != result.trial.suspects[:1] for result, trial in pairs]
            lost = sum(result.rank == 1 and result.fault.lines.isdisjoint(trial.suspects[:1])
                       for result, trial in pairs)
            rows.append([style, build, share(changed), str(lost), str(len(its) - len(pairs))])
    table("restyling|build|first suspect changed|from right to wrong|not restyled", rows)


def print_failures(results: list[Result]) -> None:
    """The runs that the tables count as misses, though they never came to the lines."""
    for result in results:
        for style, trial in [("as written", result.trial), *result.restyled.items()]:
            if trial and not trial.is_blamed:
                print(f"{result.build}: {result.fault.name}, {style}: "
                      f"{trial.error or 'no fault was found'}", flush=True)


def print_accusations(builds: Builds, programs: list[Path], board_count: int) -> None:
    boards = next(iter(builds.values())).boards(board_count)
    rows = []
    for name, build in builds.items():
        trials = {program.name: [build.trace(one_file(program.name, program.read_text("utf-8")),
                                             board) for board in boards] for program in programs}
        accused = [file for file, its in trials.items() if any(trial.is_blamed for trial in its)]
        runs = [trial for its in trials.values() for trial in its]
        rows.append([name, f"{len(accused)} of {len(programs)}",
                     share([trial.is_blamed for trial in runs]),
                     str(sum(bool(trial.error) for trial in runs)), ", ".join(accused) or "none"])
    table(f"right programs, {board_count} boards each|accused|runs that accuse|runs that broke off"
          "|which", rows)


def programs_of(faults: list[Fault]) -> list[Path]:
    return sorted({fault.program for fault in faults})


def faulty_lines() -> None:
    """`check` comes first, so that its times include building each program."""
    faults = read_faults()
    with with_empty_caches(BUILDS) as builds:
        checked = list(measure(builds, faults, full=True, restyle=False))
        print_accuracy(checked, full=True)
        traced = list(measure(builds, faults, full=False, restyle=True))
        print_accuracy(traced, full=False)
        print_restylings(traced)
        print_failures(checked + traced)
        print_accusations(builds, programs_of(faults), 20)
