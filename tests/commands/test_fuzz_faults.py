"""Fault injection: processes are killed or stopped, and starts and writes fail, at random points.

The seed decides what each round does. SHARKCHECK_FAULT_ROUNDS asks for more rounds.
"""

import json
import os
import random
import shutil
import signal
import subprocess
import time

from harness import PROGRAMS, ROOT, Case

ROUNDS = int(os.environ.get("SHARKCHECK_FAULT_ROUNDS", 8))
VERIFY = ("verify", "--cases", 300, "--shard", "1/64", "--solver")
FUZZ = ("fuzz", "--runs", 1500, "--shard", "1/64", "--solver")
# Whether the subject is wrong, and the command.
RUNS = [(False, (*VERIFY, "recursive", "iterative")),
        (True, (*VERIFY, "mutant:full-clear-unrecorded")),
        (False, (*FUZZ, "iterative")),
        (True, (*FUZZ, "mutant:shallow-restore")),
        (False, ("check", "right.c", "--time", 0.7)),
        (True, ("check", "wrong.c")),
        (False, ("replay", ROOT / "corpus", "--program", "right.c")),
        (True, ("replay", ROOT / "corpus", "--program", "wrong.c"))]
# How many calls of each a run may get through before they start to fail.
CALLS = {"fork": 25, "execve": 25, "write": 60, "fsync": 8}


class Faults(Case):
    def disturb(self, process, chance):
        """Signals some of the run's processes, and says how many."""
        sent = 0
        for _ in range(chance.randint(1, 3)):
            time.sleep(chance.uniform(0, 0.15))
            victims = []
            while not victims and process.poll() is None:
                time.sleep(0.002)
                victims = sorted(set(self.processes()) - {process.pid})
            number = chance.choice([signal.SIGKILL, signal.SIGTERM, signal.SIGSTOP])
            try:
                os.kill(victims[int(chance.random() * len(victims))], number)
                sent += 1
            except (IndexError, ProcessLookupError):
                pass
        return sent

    def play(self, seed):
        chance = random.Random(seed)
        is_wrong, words = RUNS[seed % len(RUNS)]
        shutil.rmtree(self.out, ignore_errors=True)
        shutil.copytree(ROOT / "tests/commands/format-1", self.out)
        stored = {path: path.read_bytes() for path in self.out.glob("*/*.*")}
        if chance.random() < 0.3:
            self.env["SHARKCHECK_CACHE"] = str(self.folder / f"cache-{seed}")
        env = dict(self.env)
        call = chance.choice([*CALLS, None, None, None, None])
        if call:
            env.update(LD_PRELOAD=os.environ["FAILING_CALLS"],
                       FAILING_CALLS=f"{call} {chance.randrange(CALLS[call])} "
                                     f"{chance.choice([1, 1, 3, 10**9])}")
        with open(self.folder / "report.json", "wb") as file:
            process = subprocess.Popen(
                [self.program, *map(str, words), "--seed", str(seed), "--json"],
                cwd=self.folder, env=env, stdout=file, stderr=subprocess.DEVNULL)
        self.addCleanup(process.kill)
        sent = 0 if call else self.disturb(process, chance)
        process.wait(timeout=120)
        output = (self.folder / "report.json").read_text()
        report = json.loads(output)
        self.assertIn(process.returncode, (1, 2, 3) if is_wrong else (0, 2, 3), report["errors"])
        if not is_wrong:
            self.assertEqual([r["findings"] for r in report["results"] if r["findings"]], [])
            self.assertEqual(len(list(self.out.glob("[fp]*/*.json"))), 3)
        if process.returncode == 0 and words[0] == "verify":
            cases = {check["name"]: check["cases"] for check in report["checks"]}
            self.assertEqual((cases["agreement"], report["complete"]), (300, True))
        if process.returncode == 2 or "right.c" in words:
            # Whatever became of the build, the cache has not kept it broken.
            self.run_command("replay", ROOT / "corpus/samples", "--program", "right.c")
        self.assertEqual({path: path.read_bytes() for path in stored}, stored)
        self.wait_until(lambda: not self.processes())
        return sent > 0, process.returncode

    def test_no_false_pass_no_false_finding_and_nothing_lost(self):
        right = (PROGRAMS / "right.c").read_text()
        self.write("right.c", right)
        self.write("wrong.c", right.replace("return score + best;", "return (score + best) % 136;"))
        rounds = []
        for seed in range(ROUNDS):
            with self.subTest(seed):
                rounds.append(self.play(seed))
        struck = sum(was_signalled or status == 3 for was_signalled, status in rounds)
        print(f"{struck} of {ROUNDS} rounds had a process signalled, or ended with status 3")
        self.assertGreater(struck, ROUNDS / 4)
        # To give up at once would break no promise. Of many rounds, some must reach each verdict.
        if ROUNDS >= 50:
            self.assertLessEqual({0, 1}, {status for _, status in rounds})
