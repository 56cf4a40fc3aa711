"""How soon rare faults are reached. $SHARKCHECK_RELEASED may name an earlier release's program."""

import os
import statistics
import subprocess
import tempfile
from pathlib import Path

from measure import CORES, ROOT, SHARKCHECK, Run, default_check, run, spent_by_children, table

RELEASED = os.environ.get("SHARKCHECK_RELEASED")
BUILDS = {"this build": SHARKCHECK, **({"the release": RELEASED} if RELEASED else {})}
RARE_MUTANTS = [
    "lone-fish-rests", "full-clear-unrecorded", "sixteenth-bite-unrecorded",
    "records-only-off-grid", "memo-stores-total",
    *(f"work-limit-{limit}" for limit in (100, 128, 200, 256)),
    *(f"bound-{slip}" for slip in ("omits-fish-1", "omits-fish-16", "assumes-average")),
    *(f"{kind}-omits-{part}" for kind in ("memo", "visited") for part in (
        "shark-cell", "shark-direction", "fish-cells", "fish-directions", "fish-numbers"))]


def fuzz(target: str, seed: int, runs: int, solvers: str = "") -> tuple[float, bool, bytes]:
    """Runs a target from an empty corpus: processor seconds, whether a mutant fell, and output."""
    with tempfile.TemporaryDirectory() as folder:
        before = spent_by_children()
        done = subprocess.run(
            ["taskset", "-c", str(CORES[0]), target, f"-runs={runs}", f"-seed={seed}",
             "-max_len=17", "-len_control=0", "-entropic=0", "-print_funcs=0", "-reduce_inputs=0",
             "-verbosity=0", "-handle_abrt=0", "."],
            cwd=folder, env={**os.environ, "SHARKCHECK_SOLVERS": solvers}, capture_output=True)
        caught = done.returncode != 0 and f"{solvers}: ".encode() in done.stderr
        return spent_by_children() - before, caught, done.stdout


def fuzzing() -> None:
    seconds, _, cases = fuzz(f"{SHARKCHECK}_record_fuzzed", 1, 100_000)
    count, alone = map(float, subprocess.run([f"{SHARKCHECK}_answer_fuzzed"], input=cases,
                                             capture_output=True, check=True).stdout.split())
    table("cases a processor second, on|differential fuzzing|the four solvers alone|ratio",
          [[f"{count:,.0f} cases", f"{count / seconds:,.0f}", f"{count / alone:,.0f}",
            f"{alone / seconds:.2f}"]])
    rows = []
    for name, program in BUILDS.items():
        target = f"{program}-fuzz/differential-fast"
        attempts = [fuzz(target, seed, 50_000, f"mutant:{mutant}")
                    for seed, mutant in enumerate(RARE_MUTANTS, 1)]
        rows.append([name, f"{sum(caught for _, caught, _ in attempts)} of {len(attempts)}",
                     f"{statistics.median(taken for taken, _, _ in attempts) * 1000:.0f} ms"])
    table("the differential target from nothing|rare mutants caught|median processor time", rows)


def mixing() -> None:
    with tempfile.TemporaryDirectory() as folder:
        texts = [run("gen", "--count", 200_000, "--seed", seed).output for seed in (1, 2)]
        first, second = (set(text.strip().split("\n\n")) for text in texts)
        opening = Path(folder) / "opening.in"
        opening.write_text("\n\n".join(texts[0].split("\n\n")[:300]))
        covered = run("corpus", "stats", opening, "--json").report["coverage"]
    table("different boards in 200,000 mixed|shared by two seeds|situations in the first 300",
          [[f"{len(first):,}", f"{len(first & second):,}",
            f"{covered['covered']} of {covered['total']}"]])


def verifying() -> None:
    """A default verify. A solver that does its work twice shows how long that work takes."""
    def verify(*words: str, program: str) -> Run:
        return run("verify", *words, "--seed", 1, "--json", program=program)

    once, twice = (verify("--solver", solver, program=f"{SHARKCHECK}_share")
                   for solver in ("once", "twice"))
    share = twice.processor_seconds / once.processor_seconds - 1
    runs = [("the example solver", once, f"{share:.0%}"),
            ("the four built-in solvers", verify(program=SHARKCHECK), "")]
    table("a default verify|cases|processor time|the solver's own|largest process",
          [[name, f"{sum(check['cases'] for check in done.report['checks']):,}",
            f"{done.processor_seconds:.1f} s", own, f"{done.largest_megabytes:.0f} MB"]
           for name, done, own in runs])


def steering() -> None:
    """Faults on a program's own counters. `--profile mixed` is the same search with no steering."""
    def caught(fault: int, *words: str) -> str:
        runs = [default_check(ROOT / "bench/counters.c", f"--flags=-O2 -DFAULT={fault}", *words,
                              "--seed", seed) for seed in range(3)]
        return f"{sum(bool(one.result['findings']) for one in runs)} of 3"

    table("fault|a default check|with --profile mixed",
          [[str(fault), caught(fault), caught(fault, "--profile", "mixed")]
           for fault in range(1, 7)])


def slow_steering() -> None:
    """The same rare faults in Python and Java: the processor time until each is caught."""
    def caught(source: Path, fault: int) -> str:
        with tempfile.TemporaryDirectory() as folder:
            copy = Path(folder) / source.name
            copy.write_text(source.read_text().replace("FAULT = 0\n", f"FAULT = {fault}\n")
                            .replace("int FAULT = 0;", f"int FAULT = {fault};"))
            done = default_check(copy, "--seed", 1, seconds=20)
        return f"{done.processor_seconds:.0f} s" if done.result["findings"] else "missed"

    sources = [ROOT / "bench/held_out" / name for name in ("faults.py", "Faults.java")]
    table("fault|Python|Java",
          [[str(fault), *(caught(source, fault) for source in sources)] for fault in range(1, 9)])
