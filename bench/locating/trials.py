"""Shows a program to one build of sharkcheck, and reads which lines it suspects."""

import json
import os
import pty
import re
import signal
import subprocess
import tempfile
import time
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterator

from locating.faults import Files

BOARD = "board.in"
PLACE = re.compile(r"^(\S+?):(\d+):", re.MULTILINE)
PATCH_SEARCH = b"Searching for a patch"


@dataclass
class Trial:
    suspects: list[int] = field(default_factory=list)  # Best first, each as its `Line.number`.
    is_blamed: bool = False
    seconds_to_patch: float | None = None  # By the clock, from the start of the command.
    error: str = ""  # Why the command gave no verdict.


@contextmanager
def laid_out(files: Files, board: str) -> Iterator[Path]:
    """A new folder, so that no run finds another's findings."""
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        (folder / BOARD).write_text(board)
        for file, lines in files.items():
            (folder / file).write_text("".join(f"{line.text}\n" for line in lines), "utf-8")
        yield folder


def first_three(places: list[tuple[str, int]], files: Files) -> list[int]:
    numbers = {(file, at): line.number
               for file, lines in files.items() for at, line in enumerate(lines, 1)}
    distinct = dict.fromkeys((Path(file).name, at) for file, at in places)
    return [numbers.get(place, 0) for place in distinct][:3]


def read_until(sign: bytes, terminal: int) -> bytes:
    shown = b""
    with suppress(OSError):  # A terminal ends with EIO.
        while sign not in shown and (more := os.read(terminal, 4096)):
            shown += more
    return shown


class Build:
    """A sharkcheck program, with a folder of its own for what it compiles."""

    def __init__(self, path: str, cache: Path) -> None:
        self.path = os.path.abspath(path)
        self.env = {**os.environ, "SHARKCHECK_CACHE": str(cache), "TERM": "xterm"}
        self.env.pop("GITHUB_ACTIONS", None)

    def run(self, *words: str, folder: Path | None = None) -> subprocess.CompletedProcess[str]:
        return subprocess.run([self.path, *words], cwd=folder, env=self.env, encoding="utf-8",
                              errors="replace", stdin=subprocess.DEVNULL, capture_output=True)

    def boards(self, count: int) -> list[str]:
        made = self.run("gen", "--count", str(count), "--seed", "1")
        made.check_returncode()
        return [f"{board}\n" for board in made.stdout.strip().split("\n\n")]

    def wrong_output(self, files: Files, board: str) -> tuple[str, str] | None:
        """The verdict and what was printed. None if the program is right, or does not build."""
        with laid_out(files, board) as folder:
            done = self.run("replay", BOARD, "--program", next(iter(files)), "--json",
                            folder=folder)
        if done.returncode != 1:
            return None
        finding = json.loads(done.stdout)["results"][0]["findings"][0]
        return finding["verdict"], finding["actual"]

    def trace(self, files: Files, board: str) -> Trial:
        """The lines that `explain` prints before it searches for a patch, where it is stopped.

        Only on a terminal does it say at once that the search has begun. A short `--time` would
        prevent the search too, but on a busy machine it would also cut the trace short.
        """
        terminal, its_end = pty.openpty()
        with laid_out(files, board) as folder, tempfile.NamedTemporaryFile() as output:
            with subprocess.Popen([self.path, "explain", BOARD, "--program", next(iter(files))],
                                  cwd=folder, env=self.env, stdin=subprocess.DEVNULL,
                                  stdout=output, stderr=its_end) as process:
                os.close(its_end)
                shown = read_until(PATCH_SEARCH, terminal)
                text = Path(output.name).read_text("utf-8", "replace")
                if is_stopped := PATCH_SEARCH in shown:
                    process.send_signal(signal.SIGINT)
                    read_until(b"\0", terminal)
        os.close(terminal)
        if not is_stopped and process.returncode not in (0, 1):
            return Trial(error=f"exit status {process.returncode}: {shown[-300:]!r}")
        places = [(file, int(at)) for file, at in PLACE.findall(text)]
        return Trial(first_three(places, files), is_stopped or process.returncode == 1)

    def check(self, files: Files, board: str) -> Trial:
        """A default `check`, which finds its own board and searches for a patch."""
        with laid_out(files, board) as folder:
            began = time.monotonic()
            done = self.run("check", next(iter(files)), "--seed", "1", "--json", folder=folder)
            seconds = time.monotonic() - began
        if done.returncode == 0:
            return Trial()
        if done.returncode != 1:
            return Trial(error=f"exit status {done.returncode}: {done.stderr[-300:]!r}")
        diagnosis = json.loads(done.stdout)["results"][0]["findings"][0]["diagnosis"]
        places = [(suspect["file"], suspect["line"]) for suspect in diagnosis["suspects"]]
        return Trial(first_three(places, files), True, seconds if diagnosis["patch"] else None)
