"""Runs the built program and measures it from outside, in processor time."""

import json
import os
import resource
import signal
import subprocess
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
SHARKCHECK = str(ROOT / "build/bin/sharkcheck")
PROGRAMS = ROOT / "examples/programs"
CORES = sorted(os.sched_getaffinity(0))
INTERRUPTED = 130


@dataclass
class Run:
    output: str = ""
    processor_seconds: float = 0  # With all its children.
    largest_megabytes: float = 0  # The peak of the largest of its processes.
    megabytes: list[float] = field(default_factory=list)  # Its own peak so far, as time went by.

    @property
    def report(self) -> Any:
        return json.loads(self.output)

    @property
    def result(self) -> Any:
        return self.report["results"][0]

    @property
    def rate(self) -> float:
        """Boards a processor second of the whole command, start-up included."""
        return int(self.result["boards"]) / self.processor_seconds


def peak_megabytes(pid: int) -> float:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1024


def spent_by_children() -> float:
    """The processor seconds of every child that has ended."""
    usage = resource.getrusage(resource.RUSAGE_CHILDREN)
    return usage.ru_utime + usage.ru_stime


def spent_by_tree(pid: int) -> float:
    """The processor seconds so far of a running process and its descendants."""
    try:
        ticks = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()[11:15]
        children = [int(child) for listing in Path(f"/proc/{pid}/task").glob("*/children")
                    for child in listing.read_text().split()]
    except (FileNotFoundError, ProcessLookupError):
        return 0
    return sum(map(int, ticks)) / os.sysconf("SC_CLK_TCK") + sum(map(spent_by_tree, children))


def run(*words: object, status: int | None = 0, one_core: bool = False,
        program: str = SHARKCHECK, budget: float | None = None) -> Run:
    """Runs sharkcheck in a new folder, so that no run finds another's findings.

    It must exit with `status`; None allows both a pass and a finding. A `budget` stands for
    `--time`, and ends the run after that many processor seconds, however busy the machine is.
    """
    allowed = {0, 1} if status is None else {status}
    if budget is not None:
        words = (*words, "--time", "1h")
    pinning = ["taskset", "-c", str(CORES[0])] if one_core else []
    measured = Run()
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as output:
        began = time.monotonic()
        process = subprocess.Popen([*pinning, program, *map(str, words)], cwd=folder,
                                   stdout=output, stderr=subprocess.DEVNULL)
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            measured.megabytes.append(peak_megabytes(process.pid))
            if budget is not None and spent_by_tree(process.pid) >= budget:
                os.kill(process.pid, signal.SIGINT)
                allowed.add(INTERRUPTED)
                budget = None
            time.sleep(min(0.05, (time.monotonic() - began) / 10))
        measured.processor_seconds = ended[2].ru_utime + ended[2].ru_stime
        measured.largest_megabytes = ended[2].ru_maxrss / 1024
        process.returncode = os.waitstatus_to_exitcode(ended[1])
        output.seek(0)
        measured.output = output.read()
    if process.returncode not in allowed:
        raise SystemExit(f"{words} exited {process.returncode}:\n{measured.output}")
    return measured


def default_check(*words: object, seconds: int = 5) -> Run:
    """What a default check does on two idle cores, where its seconds are twice as many of work."""
    return run("check", *words, "--jobs", 2, "--no-locate", "--json", status=None,
               budget=2 * seconds)


def table(header: str, rows: list[list[str]]) -> None:
    columns = header.split("|")
    for row in [columns, ["---"] * len(columns), *rows]:
        print("| " + " | ".join(row) + " |")
    print(flush=True)
