"""tidy.py BUILD FILE...: runs clang-tidy on the files, on every core.

Nearly all of clang-tidy's time goes on the library headers, once for each file. So files that
share a folder and flags are first tried as one translation unit. If that has anything to report,
they are run one by one, and those runs give the verdict.
"""

import json
import os
import re
import shlex
import subprocess
import sys
import tempfile
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
Flags = tuple[str, ...]


def run(*command: object) -> subprocess.CompletedProcess[str]:
    return subprocess.run([str(word) for word in command], stdin=subprocess.DEVNULL,
                          capture_output=True, encoding="utf-8", errors="replace")


def read_flags(build: Path) -> dict[Path, Flags]:
    flags = {}
    for entry in json.loads((build / "compile_commands.json").read_text()):
        # Without the precompiled headers, a file that lacks an include is found out.
        words = shlex.split(re.sub(r" -Xclang -include(-pch)? -Xclang \S+", "", entry["command"]))
        flags[Path(entry["file"]).resolve()] = tuple(words[1:words.index("-o")])
    return flags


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
    """Those files that are clean when joined, after leaving out any whose private names clash."""
    flags += ("-w", "-ferror-limit=0", "-iquote", str(files[0].parent))
    with tempfile.NamedTemporaryFile(suffix=".cpp") as scratch:
        joined = Path(scratch.name)
        while len(files) > 1:
            # Pasted and not included, as some checks look only at the main file.
            joined.write_bytes(b"".join(
                b'#line 1 "file-%d"\n%s\n' % (index, file.read_bytes())
                for index, file in enumerate(files)))
            compiled = run("clang++", "-fsyntax-only", *flags, joined)
            if compiled.returncode == 0:
                return [] if tidy(joined, flags) else files
            clashing = re.findall(r"^file-(\d+):\d+:\d+: error", compiled.stderr, re.MULTILINE)
            if not clashing:
                break
            files = [file for index, file in enumerate(files) if str(index) not in clashing]
    return []


def main(build: Path, files: list[Path]) -> int:
    flags = read_flags(build)
    groups: dict[tuple[Path, Flags], list[Path]] = defaultdict(list)
    for file in files:
        if file in flags:
            groups[file.parent, flags[file]].append(file)
    largest_first = sorted(groups.values(), key=len, reverse=True)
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
