"""--baseline: only what the old version gets right counts."""

import os
import shutil

from harness import PROGRAMS, Case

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

    def test_the_same_bug_passes_and_is_listed(self):
        result = self.result("one-bug", "one-bug", 0)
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
        self.run_command("replay", finding["file"], "--solver", "one-bug")

    def test_a_second_bug_that_leaves_the_answers_alone_fails_too(self):
        finding, = self.result("one-bug-and-miscounts", "one-bug", 1)["findings"]
        self.assertEqual(finding["kind"], "tree-size")

    def test_an_older_build_of_the_harness(self):
        old = shutil.copy(OWNED, self.folder / "common")
        self.program = old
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
