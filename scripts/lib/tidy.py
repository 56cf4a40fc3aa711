"""tidy.py BUILD FILE...: runs clang-tidy on the files, on every core.

Nearly all of clang-tidy's time goes on the library headers, once for each file. So files that the
build compiles as one are first tried as one. If that has anything to report, they are run one by
one, and those runs give the verdict.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
Flags = tuple[str, ...]


def run(*command: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run([str(word) for word in command], stdin=subprocess.DEVNULL,
                          capture_output=True, encoding="utf-8", errors="replace")


def read_units(build: Path) -> dict[tuple[Path, ...], Flags]:
    """The flags of each translation unit, by the files that it joins."""
    units = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        # Without the precompiled headers, a unit that lacks an include is found out.
        words = shlex.split(re.sub(r" -Xclang -include(-pch)? -Xclang \S+", "", entry["command"]))
        file = Path(entry["file"])
        names = [file]
        if file.parent.name == "Unity":
            names = re.findall(r'^#include "(.+)"', file.read_text(), re.MULTILINE)
        units[tuple(Path(name).resolve() for name in names)] = tuple(words[1:words.index("-o")])
    return units


def default_flags(file: Path) -> Flags:
    """For what CMake does not build: the examples, and the hosts that `check` compiles."""
    return ("-std=gnu11",) if file.suffix == ".c" else ("-std=gnu++20", f"-I{ROOT}/include")


def tidy(file: Path, flags: Flags) -> str:
    """The complaints, or nothing if the file is clean."""
    options = ["--quiet", f"--config-file={ROOT}/.clang-tidy"]
    if file.parent.name == "hosts":  # They redefine libc's functions, whose names are reserved.
        options.append("--checks=-readability-inconsistent-declaration-parameter-name")
    result = run("clang-tidy", *options, file, "--", *flags)
    return "" if result.returncode == 0 else f"{file}:\n{result.stdout}{result.stderr}"


def passing_together(files: list[Path], flags: Flags) -> list[Path]:
    """All of the files if they are clean when joined, and else none."""
    with tempfile.NamedTemporaryFile(suffix=".cpp") as joined:
        # Pasted and not included, as some checks look only at the main file.
        Path(joined.name).write_bytes(b"\n".join(file.read_bytes() for file in files))
        return [] if tidy(Path(joined.name), flags) else files


def main(build: Path, files: list[Path]) -> int:
    units = read_units(build)
    flags = {file: unit_flags for unit, unit_flags in units.items() for file in unit}
    groups = [[file for file in unit if file in files] for unit in units]
    largest_first = sorted((group for group in groups if len(group) > 1), key=len, reverse=True)
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        passed = pool.map(lambda group: passing_together(group, flags[group[0]]), largest_first)
        alone = sorted(set(files).difference(*passed))
        complaints = pool.map(lambda file: tidy(file, flags.get(file, default_flags(file))), alone)
        failures = list(filter(None, complaints))
    print(*failures, sep="", end="")
    print(f"clang-tidy: {len(files)} files, {len(alone)} run alone, {len(failures)} not clean")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), [Path(name).resolve() for name in sys.argv[2:]]))
