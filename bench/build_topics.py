"""What a first build costs, beside that of the git revision which $SHARKCHECK_REVISION names."""

import os
import subprocess
import tempfile
from pathlib import Path
from typing import Callable

from measure import ROOT, spent_by_children, table

FIRST_RELEASE = "cd7102d"


def commit_of(revision: str) -> str:
    found = subprocess.run(["git", "-C", ROOT, "rev-parse", "--verify", "--quiet",
                            "--end-of-options", revision + "^{commit}"],
                           capture_output=True, text=True)
    if found.returncode != 0:
        raise SystemExit(f"This clone has no revision '{revision}'. Set SHARKCHECK_REVISION.")
    return found.stdout.strip()


def export(commit: str, folder: Path) -> None:
    archive = subprocess.check_output(["git", "-C", ROOT, "archive", commit])
    subprocess.run(["tar", "-x", "-C", folder], input=archive, check=True)


def seconds_of(*command: str | Path) -> float:
    """The processor time of a command that may use no compiler cache."""
    env = {name: value for name, value in os.environ.items() if not name.endswith("_LAUNCHER")}
    before = spent_by_children()
    done = subprocess.run(command, env={**env, "CCACHE_DISABLE": "1"}, text=True,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)
    if done.returncode != 0:
        raise SystemExit(f"{command} exited {done.returncode}:\n{done.stdout}")
    return spent_by_children() - before


def first_run(commit: str, folder: Path) -> float:
    export(commit, folder)
    return seconds_of(folder / "scripts/run", "--version")


def fetched_suite(commit: str, folder: Path) -> float:
    """That commit's example of a solver's own tests, with that commit fetched into it."""
    export(commit, folder)
    build = folder / "fetched"
    return (seconds_of("cmake", "-G", "Ninja", "-S", folder / "examples/own-solver", "-B", build,
                       f"-DSHARKCHECK_GIT_URL=file://{ROOT}", f"-DSHARKCHECK_GIT_TAG={commit}")
            + seconds_of("cmake", "--build", build, "--target", "own-tests"))


def building() -> None:
    """Both sides are commits, so a change counts once it is committed."""
    revision = os.environ.get("SHARKCHECK_REVISION", FIRST_RELEASE)
    commits = commit_of(revision), commit_of("HEAD")
    builds: dict[str, Callable[[str, Path], float]] = {
        "a fresh `scripts/run`": first_run, "`own-tests` with FetchContent": fetched_suite}
    rows = []
    for name, build in builds.items():
        seconds = []
        for commit in commits:
            with tempfile.TemporaryDirectory() as folder:
                seconds.append(build(commit, Path(folder)))
        rows.append([name, *(f"{each:.0f} s" for each in seconds),
                     f"{seconds[1] / seconds[0]:.2f}"])
    table(f"processor time|{revision}|HEAD|ratio", rows)
