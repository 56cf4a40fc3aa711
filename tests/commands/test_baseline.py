"""--baseline: only what the old version does too is excused."""

import json
import os
import shutil
import subprocess
import sys
import xml.etree.ElementTree as xml

from harness import COUNTED, PROGRAMS, ROOT, Case
from test_evidence import RIGHT, program

OWNED = os.environ["OWNED"]


class Solvers(Case):
    program = OWNED

    def verify(self, solver, baseline, status, *words, cases=20):
        return self.report("verify", "--solver", solver, "--baseline", baseline, "--seed", 1,
                           "--cases", cases, "--jobs", 1, *words, status=status)

    def result(self, solver, baseline, status, *words, **options):
        """A run that fails ends early, so it can afford a larger share of the work."""
        shard = "1/4" if status == 1 else "1/64"
        return self.verify(solver, baseline, status, "--shard", shard, *words,
                           **options)["results"][0]

    def build(self, name):
        """Another build of the harness, whose solver `as-built` has the bugs in its name."""
        return shutil.copy(OWNED, self.folder / name)

    def counts(self, result):
        return [result["baseline"][key]["count"] > 0 for key in ("broken", "mended", "both_wrong")]

    def assert_old_answer_is_right(self, finding):
        """Its bug may still show on a position further down that game."""
        done = self.run_command("solve", finding["file"], "--solver", "one-bug")
        self.assertEqual(int(done.stdout), finding["expected"])

    def test_the_same_bug_passes_and_is_listed(self):
        for _ in ("first seen", "stored"):
            result = self.result("one-bug-still", "one-bug", 0, "--junit", "r.xml")
            self.assertEqual(self.counts(result), [False, False, True])
            self.assertEqual(result["findings"], [])
            self.paste(result["baseline"]["known"][0])
        root = xml.parse(self.folder / "r.xml").getroot()
        self.assertRegex(root.find(".//testcase/skipped").get("message"), "as one-bug does")
        # What Jenkins' junit-10.xsd allows.
        self.assertLessEqual(set(root.attrib), {"name", "time", "tests", "failures", "errors"})
        for test in root.iter("testcase"):
            self.assertLessEqual(set(test.attrib), {"name", "time", "classname", "group"})

    def test_a_mended_bug_passes_and_is_listed(self):
        self.assertEqual(self.counts(self.result("as-built", "one-bug", 0)), [False, True, False])

    def test_a_second_bug_fails_on_a_board_of_its_own(self):
        finding, = self.result("two-bugs", "one-bug", 1)["findings"]
        self.assertEqual(finding["expected"], 136)
        self.assertIn(finding["actual"], ("134", "135"))
        self.paste(finding)

    def test_a_second_bug_that_leaves_the_answers_alone_fails_too(self):
        finding, = self.result("one-bug-and-miscounts", "one-bug", 1)["findings"]
        self.assertEqual(finding["kind"], "tree-size")
        self.assert_old_answer_is_right(finding)

    def test_a_known_bug_hides_no_property(self):
        finding = self.result("one-bug-and-boasts", "one-bug", 1, cases=200)["findings"][0]
        self.assertEqual(finding["kind"], "property")

    def test_a_known_bug_hides_no_fault_of_long_batches(self):
        finding, = self.result("one-bug-and-long-batches", "one-bug", 1, cases=200)["findings"]
        self.assertRegex(finding["detail"], "case 33 of a batch")

    def test_a_bug_on_half_of_all_boards_hides_no_scarce_one(self):
        self.program = self.build("scarce")
        self.run_command("replay", ROOT / "corpus", "--solver", "as-built")
        old = self.build("even")
        self.program = self.build("even-still")
        self.assertEqual(self.counts(self.result("as-built", old, 0)), [False, False, True])
        self.program = self.build("even-scarce")
        finding, = self.result("as-built", old, 1, cases=2000)["findings"]
        self.assertEqual(int(finding["actual"]), finding["expected"] + 3)

    def test_a_known_crash_ends_nothing_and_excuses_no_other(self):
        old = self.build("aborts")
        self.program = self.build("aborts-still")
        report = self.verify("as-built", old, 0, "--shard", "1/128", cases=200)
        known, = report["results"][0]["baseline"]["known"]
        self.assertEqual(known["kind"], "crash")
        cases = {check["name"]: check["cases"] for check in report["checks"]}
        self.assertGreater(cases["agreement"], 190)
        for name, kind, count in (("aborts-scarce", "score", 2000), ("faults", "crash", 200)):
            self.program = self.build(name)
            finding, = self.result("as-built", old, 1, "--out", name + "-out",
                                   cases=count)["findings"]
            self.assertEqual(finding["kind"], kind)

    def test_work_that_a_known_crash_leaves_undone_is_no_pass(self):
        result = self.result("dies-often-still", "dies-often", 3, cases=100)
        self.assertEqual((result["verdict"], result["findings"]), ("incomplete", []))
        self.assertIn("only part of the check", " ".join(result["skipped"]))

    def test_a_failure_after_the_same_calls_is_known(self):
        result = self.report("verify", "--solver", "stateful", "--seed", 1, status=1)["results"][0]
        self.assertGreater(result["findings"][0]["calls"], 1)
        other = self.finding("verify", "--solver", "stateful-still", "--seed", 1)
        self.assertNotEqual(other["file"], result["findings"][0]["file"])
        self.assertEqual(json.loads((self.folder / other["file"]).with_suffix(".json")
                                    .read_text())["subject"], "stateful-still")
        self.assertEqual(self.result("stateful-still", "stateful", 0)["findings"], [])

    def test_nothing_excuses_itself(self):
        os.chmod(self.folder / self.write("wrapper", f'#!/bin/sh\nexec {OWNED} "$@"'), 0o755)
        for baseline in ("one-bug", OWNED, "wrapper"):
            result = self.result("one-bug", baseline, 1)
            self.assertRegex(" ".join(result["warnings"]), "own baseline|is the new one's")

    def test_a_name_that_is_nothing_is_an_error(self):
        done = self.run_command("verify", "--baseline", "one-bgu", status=2)
        self.assertIn("Did you mean 'one-bug'?", done.stderr)


class Programs(Case):
    def version(self, name, *bugs, opening=""):
        """The right example, with its answer spoilt by each of `bugs`."""
        header = "import builtins\n\ndef print(best):\n" + "".join(
            f"    best = {bug}\n" for bug in bugs) + "    builtins.print(best)\n\n"
        return self.write(name, opening + header + (PROGRAMS / "right.py").read_text())

    def test_a_checkout_of_the_base_excuses_only_its_own_bug(self):
        known = "best + (best % 8 == 1)"
        self.version("base/sol.py", known)
        words = ["check", self.version("sol.py", known), "--baseline", "base", "--seed", 1,
                 "--jobs", 1]
        self.version("sol.py", known, "best - (best == 136)")
        self.assertEqual(self.finding(*words)["expected"], 136)

    def test_only_the_same_failure_on_a_board_is_known(self):
        self.write("old.c", program("n += n % 2;"))
        self.write("a.c", program("n += n & 1;"))
        result = self.check("a.c", "--baseline", "old.c", "--profile", "live", *COUNTED, status=0)
        self.assertEqual([known["kind"] for known in result["baseline"]["known"]], ["score"])
        for kind, change in (("crash", "if (n == 135) abort();"), ("score", "n += 2*(n == 135);")):
            self.write("a.c", program(change + "n += n % 2;"))
            finding, = self.check("a.c", "--baseline", "old.c", "--out", kind)["findings"]
            self.assertEqual((finding["kind"], finding["expected"]), (kind, 135))

    def test_an_old_version_that_is_never_right_excuses_nothing(self):
        broken = self.version("old.py", "-1")
        result, = self.report("check", self.version("sol.py", "-1"), "--baseline", broken,
                              "--seed", 1, "--jobs", 1, status=1)["results"]
        self.assertIn("every failure counts", " ".join(result["warnings"]))

    def test_a_slow_start_does_not_count_as_never_right(self):
        bug = "if (n != 136) n = -1;"
        self.write("old.c", program("if (n == 33) usleep(1100000);" + bug))
        self.write("a.c", program(bug))
        words = ("a.c", "--baseline", "old.c", "--profile", "full-clear", *COUNTED)
        self.assertIn("baseline", self.check(*words, status=0))

    def check(self, *words, status=1):
        return self.report("check", *words, "--seed", 1, "--jobs", 1, status=status)["results"][0]

    def test_the_new_code_does_not_stand_in_for_the_old(self):
        self.write("base/a.c", '#include <a.h>\n' + program("n += SPOILS;"))
        self.write("base/include/a.h", "#define SPOILS 0\n")
        self.write("a.c", (self.folder / "base/a.c").read_text())
        self.write("include/a.h", "#define SPOILS (n == 33)\n")
        self.execute(["cc", "-static", "-Iinclude", "a.c"], 0)
        flags = f"--flags=-I{self.folder}/include"
        finding, = self.check("a.c", flags, "--baseline", "base")["findings"]
        self.assertEqual(finding["actual"], "34")
        for folder in ("base", "."):
            self.write(folder + "/run.sh", f"exec {self.folder}/a.out")
        self.write("old.c", f'#include "{self.folder}/a.c"')
        for words in (("--command", "sh run.sh", "--baseline", "base"),
                      ("a.c", flags, "--baseline", "old.c"),
                      ("a.c", flags, "--baseline", "."),
                      ("--command", self.folder / "a.out", "--baseline", "base"),
                      ("--command", "./a.out", "--baseline", "."),
                      ("--command", "./a.out", "--baseline", "a.out"),
                      ("--command", "./a.out", "--build", "cc -Iinclude a.c", "--baseline", "a.c"),
                      ("--command", "./a.out", "--baseline", "base")):
            with self.subTest(words):
                result = self.check(*words)
                self.assertIn("every failure counts", " ".join(result["warnings"]))

    def test_no_way_to_draw_in_the_new_code_goes_unseen(self):
        self.write("new/a.h", "#define SPOILS (n == 33)\n")
        self.write("new/spoils.c", "int spoils(int n) { return n == 33; }\n")
        self.execute("cc -c new/spoils.c && ar rc new/libspoils.a spoils.o", 0, shell=True)
        self.write("new/spoils.py", "def spoils(n): return n == 33\n")
        for folder in ("base/", ""):
            self.write(folder + "included.c", "#include <a.h>\n" + program("n += SPOILS;"))
            self.write(folder + "linked.c", "int spoils(int);\n" + program("n += spoils(n);"))
            self.version(folder + "imported.py", "best + __import__('spoils').spoils(best)",
                         opening=f"import sys; sys.path.append('{self.folder}/new')\n")
        for words in (("included.c", "--flags=-isystem new"),
                      ("linked.c", "--flags=-Lnew -lspoils"), ("imported.py",)):
            with self.subTest(words):
                result = self.check(*words, "--baseline", "base")
                self.assertIn("every failure counts", " ".join(result["warnings"]))

    def test_nor_does_what_a_build_makes_of_it(self):
        self.write("core.h", program("n += n == 33;"))
        for name in ("a.c", "old.c", "base/a.c"):
            self.write(name, '#include "core.h"')
        self.write(".hidden/keep", "")
        outside = self.tmp / ".local"
        outside.mkdir()
        self.write("base/run.sh", f"exec {self.folder}/.hidden/a")
        self.write("run.sh", "exec .hidden/a")
        for built, command, old in (("a.out", "./a.out", "old.c"),
                                    (".hidden/a", "sh run.sh", "base"),
                                    (outside / "a", outside / "a", "base")):
            with self.subTest(built):
                result = self.check("--build", f"cc a.c -o {built}", "--command", command,
                                    "--baseline", old)
                self.assertIn("every failure counts", " ".join(result["warnings"]))

    def test_an_old_command_leaves_its_folder_alone(self):
        for folder in ("base/", ""):
            self.version(folder + "a.py", "best")
            self.write(folder + "a.sh", "echo 1 >output.txt; exec python3 a.py")
        self.write("base/output.txt", "mine")
        result = self.check("--command", "sh a.sh", "--baseline", "base", *COUNTED, status=0)
        self.assertIn("baseline", result)
        self.assertEqual((self.folder / "base/output.txt").read_text(), "mine")

    def test_two_versions_may_share_their_runtime_and_their_build(self):
        self.execute([sys.executable, "-m", "venv", "--without-pip", "venv"], 0)
        for folder in ("base/", ""):
            self.version(folder + "a.py", "best + (best == 33)")
            self.write(folder + "a.c", program("n += n == 33;"))
        for words in (("a.py", "--python", "venv/bin/python"), ("a.c", "--cache", "builds")):
            with self.subTest(words):
                result = self.check(*words, "--baseline", "base", *COUNTED, status=0)
                self.assertEqual(len(result["baseline"]["known"]), 1)
        self.version("a.py", "-1")
        command = f"{self.folder}/venv/bin/python a.py"
        self.assertIn("baseline", self.check("--command", command, "--baseline", "base"))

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
