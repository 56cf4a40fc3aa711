"""tidy.py BUILD FILE...: runs clang-tidy on the files, on every core.

Nearly all of clang-tidy's time goes on the library headers, once for each file. So files that the
build compiles as one are checked as one.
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
Files = tuple[Path, ...]
Flags = tuple[str, ...]


def run(*command: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run([str(word) for word in command], stdin=subprocess.DEVNULL,
                          capture_output=True, encoding="utf-8", errors="replace")


def read_units(build: Path) -> dict[Files, Flags]:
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
    if file.suffix == ".c":
        return ("-std=gnu11",)
    # The example's own build names its folder of regressions.
    return ("-std=gnu++20", f"-I{ROOT}/include", '-DREGRESSIONS="regressions"')


def place_of(line: int, files: Files) -> str:
    """Where this line of the joined files came from."""
    for file in files:
        length = file.read_bytes().count(b"\n") + 1
        if line <= length:
            break
        line -= length
    return f"{file}:{line}"


def tidy(files: Files, flags: Flags) -> str:
    """The complaints, or nothing if the files are clean."""
    options = ["--quiet", f"--config-file={ROOT}/.clang-tidy"]
    # These redefine libc's functions, whose parameters have reserved names.
    if files[0].parent.name == "hosts" or files[0].stem == "failing_calls":
        options.append("--checks=-readability-inconsistent-declaration-parameter-name")
    # Skips the bodies of templates that nothing uses, which are nearly all the libraries'.
    flags += ("-fdelayed-template-parsing",)
    with tempfile.NamedTemporaryFile(suffix=".cpp") as joined:
        # Pasted and not included, as some checks look only at the main file.
        Path(joined.name).write_bytes(b"\n".join(file.read_bytes() for file in files))
        result = run("clang-tidy", *options, joined.name if files[1:] else files[0], "--", *flags)
    if result.returncode == 0:
        return ""
    return f"{files[0]}:\n" + re.sub(re.escape(joined.name) + r":(\d+)",
                                     lambda found: place_of(int(found[1]), files),
                                     result.stdout + result.stderr)


def main(build: Path, files: list[Path]) -> int:
    units = {chosen: flags for unit, flags in read_units(build).items()
             if (chosen := tuple(file for file in unit if file in files))}
    units |= {(file,): default_flags(file) for file in sorted(set(files).difference(*units))}
    failures = 0
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        largest_first = sorted(units, key=len, reverse=True)
        for complaints in pool.map(lambda unit: tidy(unit, units[unit]), largest_first):
            print(complaints, end="", flush=True)
            failures += bool(complaints)
    print(f"clang-tidy: {len(files)} files in {len(units)} units, {failures} not clean")
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(Path(sys.argv[1]), [Path(name).resolve() for name in sys.argv[2:]]))
