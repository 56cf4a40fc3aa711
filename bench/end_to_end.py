"""Prints the tables of docs/figures.md. Name some topics to run only those."""

import math
import re
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Callable

from build_topics import building
from locating.accuracy import faulty_lines
from measure import CORES, PROGRAMS, ROOT, SHARKCHECK, default_check, run, spent_by_children, table
from search_topics import fuzzing, mixing, slow_steering, steering, verifying

SHELL_LOOP = """
for ((i = 0; i < $1; ++i)); do
  "$0" gen --profile uniform --seed $i > in
  "$0" solve in > expected
  "${@:2}" < in > actual
  diff expected actual || exit
done
"""


def shell_loop_rate(build: list[str], command: list[str], boards: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        subprocess.run(build, cwd=folder, check=True)
        before = spent_by_children()
        subprocess.run(["taskset", "-c", str(CORES[0]), "bash", "-c", SHELL_LOOP, SHARKCHECK,
                        str(boards), *command], cwd=folder, check=True)
        return boards / (spent_by_children() - before)


def solvers() -> None:
    subprocess.run(["taskset", "-c", str(CORES[0]), f"{SHARKCHECK}_bench"], check=True)
    print(flush=True)


def library() -> None:
    subprocess.run([f"{SHARKCHECK}_library_bench"], check=True)


def held_out() -> None:
    """Faults that are in no mutant. Each gets a default check, on three seeds."""
    rows = []
    corpus = run("corpus", "stats", "--json").report["boards"]
    for fault in range(1, 11):
        words = (ROOT / "bench/held_out/faults.cpp", f"--flags=-O2 -DFAULT={fault}")
        results = [default_check(*words, "--seed", seed).result for seed in range(3)]
        caught = [result for result in results if result["findings"]]
        boards = statistics.median(result["boards"] for result in results)
        named = {result["findings"][0]["diagnosis"]["mutant"] for result in caught} - {None}
        rows.append([str(fault), f"{len(caught)} of 3", f"{boards:,}",
                     "corpus" if boards <= corpus else "search", ", ".join(named) or "none"])
    table("fault|caught|boards (median)|by|mutant named", rows)


def warm() -> None:
    rows = []
    for language, name, build, command in [
        ("C++", "right.cpp", ["g++", "-O2", "{}"], ["./a.out"]),
        ("Python", "right.py", ["true"], [sys.executable, "{}"]),
        ("Java", "Right.java", ["javac", "-d", ".", "{}"], ["java", "Main"]),
        ("JavaScript", "right.js", ["true"], ["node", "{}"]),
    ]:
        source = str(PROGRAMS / name)
        words = ("check", source, "--profile", "uniform", "--seed", 1, "--json")
        run(*words, "--time", 2)  # Fills the build cache.
        fresh = run(*words, "--fresh", budget=2, one_core=True)
        kept = run(*words, budget=8, one_core=True)
        loop = shell_loop_rate([word.format(source) for word in build],
                               [word.format(source) for word in command], 40)
        rows.append([language, f"{loop:,.0f}", f"{fresh.rate:,.0f}", f"{kept.rate:,.0f}",
                     f"{kept.rate / fresh.rate:.0f}×", f"{max(kept.megabytes):.0f} MB"])
    table("boards a second|shell loop|fresh|warm|warm against fresh|harness memory", rows)


def share() -> None:
    words = ("check", PROGRAMS / "right.cpp", "--profile", "live", "--seed", 1, "--json")
    run(*words, "--time", 1)
    measured = run(*words, budget=8, one_core=True)
    own = measured.result["program_seconds"] / measured.processor_seconds
    table("warm C++, live boards|boards a second|the program's own share of processor time",
          [["right.cpp", f"{measured.rate:,.0f}", f"{own:.0%}"]])


def diagnosis() -> None:
    rows = []
    for source in sorted(PROGRAMS.glob("[Ss]hark.*")):
        runs = [run("check", source, "--seed", seed, "--no-locate", "--json", status=1)
                for seed in range(4)][1:]
        findings = [one.result["findings"][0] for one in runs]
        rows.append([source.name, f"{max(one.processor_seconds for one in runs):.1f} s",
                     str(max(finding["tree_size"] for finding in findings)),
                     ", ".join({str(finding["diagnosis"]["mutant"]) for finding in findings})])
    table("wrong program, already built|slowest of 3 runs|largest tree|diagnosis", rows)


def moments(source: Path, seed: int) -> list[float]:
    """When `check` printed the board, a line and a patch. Infinite for what it did not print."""
    signs = ["FAIL ", re.escape(str(source)) + r":\d+:", "@@ "]
    seconds = [math.inf] * len(signs)
    with tempfile.TemporaryDirectory() as folder:
        began = time.monotonic()
        with subprocess.Popen([SHARKCHECK, "check", str(source), "--seed", str(seed), "--verbose"],
                              cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL,
                              text=True) as process:
            for line in process.stdout or ():
                for at, sign in enumerate(signs):
                    if re.match(sign, line):
                        seconds[at] = min(seconds[at], time.monotonic() - began)
    return seconds


def locating() -> None:
    rows = []
    for source in sorted(PROGRAMS.glob("[Ss]hark.*")):
        run("check", source, "--no-locate", status=1)  # Fills the build cache.
        runs = [moments(source, seed) for seed in range(3)]
        medians: list[float] = [statistics.median(column) for column in zip(*runs)]
        rows.append([source.name, *(f"{median:.1f} s" if median < math.inf else "none"
                                    for median in medians)])
    table("median from the start|to the board|to the line|to the checked patch", rows)


def shrinking() -> None:
    """Each mutant starts from the longest game that it gets wrong among 2,000 uniform boards."""
    sizes, seconds = [], []
    with tempfile.TemporaryDirectory() as folder:
        boards, start, small = (Path(folder) / name for name in ("all.in", "start.in", "small.in"))
        texts = run("gen", "--profile", "uniform", "--count", 2000, "--seed", 1).output
        boards.write_text(texts)
        truth = run("solve", boards, "--route").output.splitlines()
        for mutant in run("solvers", "--names").output.split():
            answers = run("solve", boards, "--solver", mutant).output.split()
            wrong = [(len(right.split()), text)
                     for text, right, answer in zip(texts.split("\n\n"), truth, answers)
                     if answer != right.split()[0]]
            if len(wrong) * 100 < len(truth):
                continue
            start.write_text(max(wrong)[1])
            shrunk = run("shrink", start, "--solver", mutant, "--seed", 1, status=1)
            small.write_text(shrunk.output)
            sizes.append(run("corpus", "stats", small, "--json").report["widest_tree"])
            seconds.append(shrunk.processor_seconds)
    table("mutants wrong on 1% of boards or more|median tree after shrinking|largest|slowest",
          [[str(len(sizes)), f"{statistics.median(sizes):g}", str(max(sizes)),
            f"{max(seconds):.2f} s"]])


def generating() -> None:
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        boards = Path(folder) / "boards.in"
        for profile in ("full-clear", "transposition", "wide"):
            made = run("gen", "--profile", profile, "--count", 200, "--seed", 1, one_core=True)
            boards.write_text(made.output)
            rows.append([profile, str(len(set(made.output.strip().split("\n\n")))),
                         f"{made.processor_seconds:.1f} s",
                         str(run("corpus", "stats", boards, "--json").report["widest_tree"])])
        table("gen --count 200|different boards|time|widest tree", rows)
        boards.write_text(run("gen", "--profile", "uniform", "--count", 10**6, "--seed", 1).output)
        solved = run("solve", boards, "--solver", "simd", one_core=True)
        table("solve --solver simd|time|memory",
              [["a million boards", f"{solved.processor_seconds:.2f} s",
                f"{max(solved.megabytes):.0f} MB"]])


def jobs() -> None:
    def boards(count: int, seed: int) -> int:
        words = ("fuzz", "--time", 40, "--jobs", count, "--seed", seed, "--json")
        return int(run(*words).result["boards"])

    together = boards(2, 1)
    with ThreadPoolExecutor(2) as pool:
        apart = sum(pool.map(boards, (1, 1), (2, 3)))
    table("fuzz --time 40|two runs of one job|one run of two jobs|ratio",
          [["cases", f"{apart:,}", f"{together:,}", f"{together / apart:.2f}"]])


def marking() -> None:
    """Copies of the C examples, of which one in three is wrong. They are built beforehand."""
    rows = []
    with tempfile.TemporaryDirectory() as folder:
        sources = [Path(folder) / str(number) / "main.c" for number in range(300)]
        for number, source in enumerate(sources):
            source.parent.mkdir()
            source.write_text((PROGRAMS / ("right.c" if number % 3 else "shark.c")).read_text())
        run("check", *sources[:2], status=1)
        spent = []
        for count in (30, 300):
            clock = time.monotonic()
            marked = run("check", *sources[:count], status=1)
            spent.append(marked.processor_seconds)
            rows.append([str(count), f"{spent[-1]:.1f} s", f"{spent[-1] / spent[0]:.1f}×",
                         f"{spent[-1] / (time.monotonic() - clock):.1f}",
                         f"{max(marked.megabytes):.0f} MB"])
    table("submissions|processor time|against 30|cores in use|harness memory", rows)


def replaying() -> None:
    rows = []
    for count in (10_000, 100_000):
        with tempfile.TemporaryDirectory() as folder:
            boards, corpus = Path(folder) / "boards.txt", Path(folder) / "corpus"
            boards.write_text(run("gen", "--count", count, "--seed", 1).output)
            run("corpus", "add", corpus, boards)
            replayed = run("replay", corpus, "--json")
            rows.append([f"{replayed.result['boards']:,}", f"{replayed.processor_seconds:.1f} s"])
    table("stored `mixed` boards|replay, every solver and check", rows)


TOPICS: list[Callable[[], None]] = [
    solvers, library, held_out, warm, share, diagnosis, locating, faulty_lines, shrinking,
    generating, jobs, marking, replaying, mixing, fuzzing, steering, slow_steering, verifying,
    building]

if __name__ == "__main__":
    by_name = {topic.__name__: topic for topic in TOPICS}
    for unknown in set(sys.argv[1:]) - set(by_name):
        raise SystemExit(f"There is no topic '{unknown}'. They are: {', '.join(by_name)}")
    for chosen in sys.argv[1:] or by_name:
        by_name[chosen]()
