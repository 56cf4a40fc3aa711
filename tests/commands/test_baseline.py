"""--baseline: only what the old version gets right counts."""

import json
import os
import shutil
import subprocess

from harness import PROGRAMS, Case
from test_evidence import RIGHT, program

OWNED = os.environ["OWNED"]
QUICK = ["--seed", 1, "--cases", 50, "--jobs", 1]


class Solvers(Case):
    program = OWNED

    def result(self, solver, baseline, status):
        report = self.report("verify", "--solver", solver, "--baseline", baseline, *QUICK,
                             "--shard", "1/4", status=status)
        return report["results"][0]

    def counts(self, result):
        return [result["baseline"][key]["count"] > 0 for key in ("broken", "mended", "both_wrong")]

    def assert_old_answer_is_right(self, finding):
        """Its bug may still show on a position further down that game."""
        done = self.run_command("solve", finding["file"], "--solver", "one-bug")
        self.assertEqual(int(done.stdout), finding["expected"])

    def test_the_same_bug_passes_and_is_listed(self):
        result = self.result("one-bug-still", "one-bug", 0)
        self.assertEqual(self.counts(result), [False, False, True])
        self.assertEqual(result["findings"], [])
        self.assertTrue(result["baseline"]["known"])
        self.assertGreater(result["baseline"]["speed"], 0)
        self.write("both.in", result["baseline"]["both_wrong"]["boards"][0])
        self.run_command("replay", "both.in", "--solver", "one-bug", status=1)

    def test_a_mended_bug_passes_and_is_listed(self):
        self.assertEqual(self.counts(self.result("as-built", "one-bug", 0)), [False, True, False])

    def test_a_second_bug_fails_on_a_board_of_its_own(self):
        result = self.result("two-bugs", "one-bug", 1)
        self.assertEqual(self.counts(result), [True, False, True])
        finding, = result["findings"]
        self.assertEqual((finding["expected"], finding["actual"]), (136, "134"))
        self.paste(finding)
        self.assert_old_answer_is_right(finding)

    def test_a_second_bug_that_leaves_the_answers_alone_fails_too(self):
        finding, = self.result("one-bug-and-miscounts", "one-bug", 1)["findings"]
        self.assertEqual(finding["kind"], "tree-size")

    def test_a_known_bug_hides_no_property(self):
        finding = self.result("one-bug-and-boasts", "one-bug", 1)["findings"][0]
        self.assertEqual(finding["kind"], "property")

    def test_a_known_bug_hides_no_fault_of_long_batches(self):
        finding, = self.result("one-bug-and-long-batches", "one-bug", 1)["findings"]
        self.assertEqual(int(finding["actual"]), finding["expected"] - 1)
        self.assert_old_answer_is_right(finding)

    def test_nothing_excuses_itself(self):
        for baseline in ("one-bug", OWNED):
            result = self.result("one-bug", baseline, 1)
            self.assertIn("it is its own baseline", result["warnings"][-1])

    def test_an_older_build_of_the_harness(self):
        old = shutil.copy(OWNED, self.folder / "common")
        self.program = shutil.copy(OWNED, self.folder / "common-still")
        self.assertEqual(self.counts(self.result("as-built", old, 0)), [False, False, True])
        self.program = shutil.copy(OWNED, self.folder / "common-rare")
        self.assertEqual(self.result("as-built", old, 1)["findings"][0]["expected"], 136)

    def test_a_name_that_is_nothing_is_an_error(self):
        done = self.run_command("verify", "--baseline", "one-bgu", status=2)
        self.assertIn("Did you mean 'one-bug'?", done.stderr)


class Programs(Case):
    def version(self, name, *bugs):
        """The right example, with its answer spoilt by each of `bugs`."""
        header = "import builtins\n\ndef print(best):\n" + "".join(
            f"    best = {bug}\n" for bug in bugs) + "    builtins.print(best)\n\n"
        return self.write(name, header + (PROGRAMS / "right.py").read_text())

    def test_a_checkout_of_the_base_excuses_only_its_own_bug(self):
        known = "best + (best % 8 == 1)"
        self.version("base/sol.py", known)
        words = ["check", self.version("sol.py", known), "--baseline", "base", "--seed", 1,
                 "--jobs", 1]
        self.assertIn("wrong in both", self.run_command(*words).stdout)
        self.version("sol.py", known, "best - (best == 136)")
        self.assertEqual(self.finding(*words)["expected"], 136)

    def test_an_old_version_that_is_never_right_excuses_nothing(self):
        broken = self.version("old.py", "-1")
        result, = self.report("check", self.version("sol.py", "-1"), "--baseline", broken,
                              "--seed", 1, "--jobs", 1, status=1)["results"]
        self.assertIn("every failure counts", " ".join(result["warnings"]))

    def check(self, *words, status=1):
        return self.report("check", *words, "--seed", 1, "--jobs", 1, status=status)["results"][0]

    def test_the_new_code_does_not_stand_in_for_the_old(self):
        self.write("base/a.c", '#include <a.h>\n' + program("n += SPOILS;"))
        self.write("base/include/a.h", "#define SPOILS 0\n")
        self.write("a.c", (self.folder / "base/a.c").read_text())
        self.write("include/a.h", "#define SPOILS (n == 33)\n")
        self.execute(["cc", "-Iinclude", "a.c"], 0)
        flags = f"--flags=-I{self.folder}/include"
        finding, = self.check("a.c", flags, "--baseline", "base")["findings"]
        self.assertEqual(finding["actual"], "34")
        for words in (("a.c", flags, "--baseline", "."),
                      ("--command", self.folder / "a.out", "--baseline", "base"),
                      ("--command", "./a.out", "--baseline", "."),
                      ("--command", "./a.out", "--baseline", "a.out"),
                      ("--command", "./a.out", "--build", "cc -Iinclude a.c", "--baseline", "a.c"),
                      ("--command", "./a.out", "--baseline", "base")):
            with self.subTest(words):
                result = self.check(*words)
                self.assertIn("every failure counts", " ".join(result["warnings"]))

    def test_a_lack_of_time_makes_no_known_bug_a_regression(self):
        self.write("old.c", program("usleep(500000); n += n == 33;"))
        self.write("a.c", program("n += n == 33;"))
        # The finding is stored, so that it takes next to no time to meet it again.
        self.check("a.c")
        done = subprocess.run(self.command(("check", "a.c", "--baseline", "old.c", "--time", 2,
                                            "--json")),
                              cwd=self.folder, env=self.env, capture_output=True)
        self.assertEqual(json.loads(done.stdout)["results"][0]["findings"], [])

    def test_a_failure_that_is_seen_once_counts(self):
        self.write("old.c", RIGHT)
        flag = self.tmp / "flag"
        self.write("a.c", program(f'if (n == 136 && mkdir("{flag}", 0700) == 0) abort();'))
        finding, = self.check("a.c", "--baseline", "old.c", "--unconfined")["findings"]
        self.assertEqual((finding["kind"], finding["intermittent"]), ("crash", True))
