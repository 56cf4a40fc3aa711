"""solve, gen, shrink, explain, mutants, and the command line itself."""

import json
import re
import sys
from pathlib import Path

from harness import PROGRAMS, REAL_SOLVERS, ROOT, SAMPLE, Case


class Usage(Case):
    def test_every_command_has_help_with_an_example_in_80_columns(self):
        overview = self.run_command("--help").stdout
        self.assertLessEqual(max(map(len, overview.splitlines())), 80)
        names, maintainers = (re.findall(r"^  (\w+(?: \w+)?)  ", listing, re.M)
                              for listing in overview.split("maintainers:\n"))
        self.assertEqual(len(names), 15)
        self.assertEqual(maintainers, ["mutants", "corpus distill"])
        for name in names + maintainers:
            text = self.run_command(*name.split(), "--help").stdout
            self.assertRegex(text, r"Examples?:\n  sharkcheck ")
            self.assertLessEqual(max(map(len, text.splitlines())), 80, name)

    def test_the_command_reference_is_current(self):
        made = self.execute([sys.executable, ROOT / "scripts/lib/command_reference.py",
                             self.program], 0).stdout
        self.assertIn("--count", made)
        self.assertIn(made, (ROOT / "docs/reference.md").read_text(),
                      "put what scripts/lib/command_reference.py prints under 'Commands'")

    def test_a_bad_value_leaves_a_failing_junit_file(self):
        self.run_command("verify", "--time", "0", "--junit", "report.xml", status=2)
        self.assertRegex((self.folder / "report.xml").read_text(), r"<error[^>]*--time needs")

    def test_a_flag_may_be_repeated(self):
        self.assertEqual(self.run_command("solve", SAMPLE, "--route", "--route").stdout,
                         self.run_command("solve", SAMPLE, "--route").stdout)

    def test_mistakes_exit_2_and_name_the_cause(self):
        for words, cause in [
            ("chek", "Did you mean 'check'?"),
            ("corpus merg", "Did you mean 'corpus merge'?"),
            ("verify --solver iterativ", "Did you mean 'iterative'?"),
            ("verify --solver stops-at-gap", "Did you mean 'mutant:stops-at-gap'?"),
            ("verify --sed 1", "Did you mean '--seed'?"),
            ("gen --profile ful-clear", "Did you mean 'full-clear'?"),
            ("verify --time 0", "--time needs"),
            ("verify --time nan", "--time needs"),
            ("verify --shard 0/2", "--shard needs"),
            ("verify --shard 3/2", "--shard needs"),
            ("verify --cases 0", "--cases needs"),
            ("verify --jobs=-1", "--jobs needs"),
            ("verify --memory-limit 1T", "--memory-limit needs a size from 1K to 1024G"),
            ("verify --seed 1 --seed 2", "--seed can be given only once"),
            ("verify --seed", "--seed needs a value"),
            ("verify --corpus nowhere", "nowhere: cannot read"),
            ("check", "give a program"),
            ("check nothing.cpp", "nothing.cpp: cannot read"),
            ("replay .", "no case to replay"),
            ("", "a command is needed"),
        ]:
            with self.subTest(words):
                self.assertIn(cause, self.run_command(*words.split(), status=2).stderr)

    def test_json_is_one_object_after_bad_input_too(self):
        self.assertEqual(self.report("replay", "nowhere", status=2)["status"], "error")


class Solve(Case):
    def test_every_solver_gives_every_known_answer(self):
        rows = [line.split("|") for line in
                (ROOT / "tests/helpers/known_answers.txt").read_text().splitlines()
                if not line.startswith("#")]
        for solver in REAL_SOLVERS:
            done = self.run_command("solve", "--solver", solver,
                                    input="\n".join(row[0] for row in rows))
            self.assertEqual(done.stdout.split(), [row[1].strip() for row in rows])

    def test_bad_input_names_file_line_and_cause(self):
        name = self.write("b.txt", Path(SAMPLE).read_text().replace("16 1", "15 1"))
        self.assertIn("b.txt:4: fish 15 is repeated (first on line 1). Fish 16 is missing",
                      self.run_command("solve", name, status=2).stderr)

    def test_a_full_disk_is_an_error(self):
        self.execute(["bash", "-c", '"$0" solve "$1" >/dev/full', self.program, SAMPLE], 3)

    def test_gen_repeats_by_seed_on_any_number_of_jobs(self):
        words = ("gen", "--profile", "full-clear", "--count", 20, "--seed", 3)
        boards = self.run_command(*words).stdout
        self.assertEqual(boards, self.run_command(*words, "--jobs", 1).stdout)
        self.assertEqual(self.run_command("solve", input=boards).stdout, "136\n" * 20)


class Shrink(Case):
    def test_prints_a_small_board_that_still_fails(self):
        wide = ROOT / "corpus/regressions/wide-tree.in"
        for option, subject in [("--solver", "mutant:shallow-restore"),
                                ("--program", PROGRAMS / "shark.c")]:
            done = self.run_command("shrink", wide, option, subject, "--seed", 1, status=1)
            small = self.finding("replay", self.write("small.in", done.stdout), option, subject)
            self.assertLessEqual(small["tree_size"], 6)

    def test_a_passing_case_has_nothing_to_shrink(self):
        self.assertEqual(self.run_command("shrink", SAMPLE, "--solver", "simd").stdout, "")


class Explain(Case):
    def test_tells_the_first_sample(self):
        text = self.run_command("explain", SAMPLE).stdout
        self.assertEqual(re.findall(r"^Bite .*", text, re.M), [
            "Bite 1: the shark eats fish 7 at (0,0) and faces down-right (6). Score 7.",
            "Bite 2: the shark eats fish 15 at (2,2) and faces down-right (6). Score 22.",
            "Bite 3: the shark eats fish 11 at (3,3) and faces right (7). Score 33."])
        first_swim = re.findall(r"│ +\d │(.*)│", text)[:4]
        self.assertEqual([" ".join(re.findall(r"[^][ ]+", row)) for row in first_swim],
                         ["S ↘ 2 ↙ 9 ← 10 ↑", "6 ↑ 12 ↖ 1 ↗ 14 →",
                          "16 ↑ 5 ↖ 15 ↘ 13 ↑", "3 ↙ 4 ← 11 ↙ 8 →"])
        self.assertEqual(re.findall(r"(>?) fish (\d+) +at (\S+) +score \d+ +at best +(\d+)", text),
                         [("", "12", "(1,1)", "25"), (">", "15", "(2,2)", "33"),
                          ("", "8", "(3,3)", "15"), (">", "11", "(3,3)", "33")])
        self.assertTrue(text.endswith("which eats 7 + 15 + 11 = 33.\nTotal: 33\n"), text)

    def test_its_own_trace_is_right_and_a_changed_one_is_not(self):
        trace = self.run_command("explain", SAMPLE, "--trace").stdout
        self.run_command("explain", SAMPLE, "--against", self.write("right.txt", trace))
        short = self.write("short.txt", "".join(trace.splitlines(True)[:3]))
        self.run_command("explain", SAMPLE, "--against", short, status=1)

    def test_an_illegal_route_is_a_fault(self):
        self.run_command("explain", SAMPLE, "--route", "0,0 2,2")
        self.run_command("explain", SAMPLE, "--route", "0,0 0,1", status=1)

    def test_a_mutant_needs_no_file_and_ascii_follows_the_locale(self):
        self.env["LC_ALL"] = "C"
        done = self.run_command("explain", "--solver", "mutant:stops-at-gap", "--html", "a.html",
                                status=1)
        self.assertTrue(done.stdout.isascii())
        self.assertIn("mutant:stops-at-gap", (self.folder / "a.html").read_text())


class Mutants(Case):
    def test_measures_each_method(self):
        report = self.report("mutants", "shallow-restore", "greedy", "--seed", 1,
                             "--html", "m.html")
        rows = {row["name"]: row for row in report["mutants"]}
        self.assertEqual([rows["shallow-restore"]["samples"], rows["greedy"]["samples"]],
                         [False, True])
        for method in ("corpus", "directed", "uniform"):
            self.assertGreater(rows["greedy"]["detection"][method]["cases"], 0)
        self.assertTrue(rows["greedy"]["killed"])
        self.assertIn("shallow-restore", (self.folder / "m.html").read_text())

    def test_every_mutant_has_a_witness(self):
        listing = json.loads(self.run_command("solvers", "--json").stdout)
        self.assertEqual([solver["name"] for solver in listing["solvers"]], REAL_SOLVERS)
        self.assertGreater(len(listing["mutants"]), 80)
        self.assertEqual([row["name"] for row in listing["mutants"] if not row["witness"]], [])
