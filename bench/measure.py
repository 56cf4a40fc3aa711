"""Runs the built program and measures it from outside."""

import json
import os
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


@dataclass
class Run:
    output: str = ""
    seconds: float = 0
    processor_seconds: float = 0  # With all its children.
    megabytes: list[float] = field(default_factory=list)  # Its own peak so far, as time went by.

    @property
    def report(self) -> Any:
        return json.loads(self.output)

    @property
    def result(self) -> Any:
        return self.report["results"][0]

    @property
    def rate(self) -> float:
        """Boards a second of the whole command, start-up included."""
        return int(self.result["boards"]) / self.seconds


def peak_megabytes(pid: int) -> float:
    lines = Path(f"/proc/{pid}/status").read_text().splitlines()
    return sum(int(line.split()[1]) for line in lines if line.startswith("VmHWM")) / 1024


def run(*words: object, status: int | None = 0, one_core: bool = False,
        program: str = SHARKCHECK) -> Run:
    """Runs sharkcheck in a new folder, so that no run finds another's findings.

    It must exit with `status`; None allows both a pass and a finding.
    """
    pinning = ["taskset", "-c", str(CORES[0])] if one_core else []
    measured = Run()
    with tempfile.TemporaryDirectory() as folder, tempfile.TemporaryFile("w+") as output:
        began = time.monotonic()
        process = subprocess.Popen([*pinning, program, *map(str, words)], cwd=folder,
                                   stdout=output, stderr=subprocess.DEVNULL)
        while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
            measured.megabytes.append(peak_megabytes(process.pid))
            time.sleep(min(0.02, (time.monotonic() - began) / 50))
        measured.seconds = time.monotonic() - began
        measured.processor_seconds = ended[2].ru_utime + ended[2].ru_stime
        process.returncode = os.waitstatus_to_exitcode(ended[1])
        output.seek(0)
        measured.output = output.read()
    if process.returncode not in ((0, 1) if status is None else (status,)):
        raise SystemExit(f"{words} exited {process.returncode}:\n{measured.output}")
    return measured


def table(header: str, rows: list[list[str]]) -> None:
    columns = header.split("|")
    for row in [columns, ["---"] * len(columns), *rows]:
        print("| " + " | ".join(row) + " |")
    print(flush=True)
