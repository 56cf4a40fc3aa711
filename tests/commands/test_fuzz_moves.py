"""Every way to fail, crossed with every way to move a finding."""

import os
import shutil

from harness import PLANTED, Case, nightly

VERIFY = ("verify", "--cases", 1000, "--shard", "1/32", "--seed", 1)
FUZZ = ("fuzz", "--runs", 20000, "--shard", "1/100000", "--seed", 1)
# Next to no search, so that only what is stored can fail it.
RESUME = ("verify", "--cases", 1, "--shard", "1/100000", "--seed", 1)

INVARIANTS = ("route", "tree-size", "subtree", "conservation", "occupancy", "swim", "state", "undo",
              "bite", "missed-bite", "illegal-bite")
# The solver, the command that finds its fault, and what the finding must be like.
WAYS = [
    ("wrong-score", VERIFY, {"kind": "score"}),
    *((f"wrong-{kind}", VERIFY, {"kind": kind}) for kind in INVARIANTS),
    ("long-batches", VERIFY, {"kind": "score", "intermittent": False, "calls": 1}),
    ("keeps-best", VERIFY, {"kind": "score", "intermittent": False, "calls": 2}),
    ("undoes-wrongly", VERIFY, {"kind": "undo", "intermittent": False}),
    ("reader", VERIFY, {"kind": "round-trip", "board": None}),
    ("crashes", VERIFY, {"signature": "SIGSEGV"}),
    ("hangs", VERIFY, {"kind": "timeout"}),
    ("leaks", FUZZ, {"signature": "leak", "sanitized": True}),
    ("reads-past-end", FUZZ, {"signature": "heap-buffer-overflow", "sanitized": True}),
    ("flaky", VERIFY, {"intermittent": True}),
]
# One for each shape of a stored finding. The others are nightly.
QUICK = {"wrong-route", "keeps-best", "undoes-wrongly", "reader", "reads-past-end", "flaky"}


class Moves(Case):
    program = PLANTED

    def move(self, file, subject):
        """Moves the finding in every way, and gives the commands that run each copy."""
        self.run_command("corpus", "add", "added", file)
        self.run_command("corpus", "merge", "merged", "out")
        self.run_command("corpus", "merge", "minimized", "added")
        self.run_command("corpus", "minimize", "minimized")
        archive = shutil.make_archive(self.folder / "artifact", "zip", self.folder / "out")
        shutil.unpack_archive(archive, self.folder / "far/away")
        commands = {"replay": ("replay", file), "resume": (*RESUME, "--out", "out"),
                    "corpus add": ("replay", "added"), "merge": (*RESUME, "--out", "merged"),
                    "minimize": ("replay", "minimized"), "artifact": ("replay", "far/away")}
        if not file.endswith(".txt"):
            done = self.run_command("shrink", file, *subject, "--out", "shrunk", "--time", 3,
                                    "--seed", 1, status=1)
            is_saved = (self.folder / "shrunk").exists()
            commands["shrink"] = ("replay", "shrunk" if is_saved else
                                  self.write("shrunk.in", done.stdout))
        return commands

    def mended(self):
        """Another build of the harness, which has none of the faults."""
        program = self.folder / "mended"
        with open(shutil.copy(PLANTED, program), "ab") as file:
            file.write(b"changed")
        os.symlink(f"{PLANTED}-fuzz", f"{program}-fuzz")
        self.env["PLANTED_MENDED"] = "yes"
        return program

    def cross(self, solver, search, expected):
        self.env.update(PLANTED_READER=solver, PLANTED_ONLY=solver)
        subject = ("--solver", "recursive" if solver == "reader" else solver, "--time-limit", "0.2")
        found = self.finding(*search, *subject, "--out", "out", "--jobs", 1)
        self.assertEqual({key: found[key] for key in expected}, expected)
        commands = self.move(found["file"], subject)
        for move, words in commands.items():
            with self.subTest(move):
                results = self.report(*words, *subject, status=1)["results"]
                again = next(finding for result in results for finding in result["findings"])
                self.assertTrue(solver == "flaky" or again["kind"] == found["kind"], again)
                self.assertTrue(move == "shrink" or again["status"] == "still-failing")
        self.program = self.mended()
        for move, words in commands.items():
            with self.subTest(f"{move}, mended"):
                self.assertTrue(self.report(*words, *subject)["results"][0]["complete"])


def make_test(way):
    def test(self):
        self.cross(*way)
    return test if way[0] in QUICK else nightly(test)


for way in WAYS:
    setattr(Moves, "test_" + way[0].replace("-", "_"), make_test(way))
