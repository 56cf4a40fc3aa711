"""The corpus commands."""

import shutil
from pathlib import Path

from harness import ROOT, SAMPLE, Case, cases_in, contents


class Corpus(Case):
    def boards(self, name, count, seed):
        return self.write(name, self.run_command("gen", "--profile", "live", "--count", count,
                                                 "--seed", seed).stdout)

    def test_add_writes_the_judges_format_and_the_oracles_answer_once(self):
        messy = self.write("a.txt", "예제 입력 1\r\n" + Path(SAMPLE).read_text().replace(" ", ", "))
        self.run_command("corpus", "add", "c", messy, SAMPLE)
        (case,) = cases_in(self.folder / "c")
        self.assertEqual(case.read_text(), Path(SAMPLE).read_text())
        self.assertEqual(case.with_suffix(".ans").read_text(), "33\n")

    def test_add_refuses_a_wrong_answer_and_adds_nothing(self):
        shutil.copy(SAMPLE, self.folder / "a.in")
        self.write("a.out", "32")
        done = self.run_command("corpus", "add", "c", self.boards("b.in", 3, 1), "a.in", status=2)
        self.assertIn("a.in: the stored answer is 32", done.stderr)
        self.assertFalse((self.folder / "c").exists())

    def test_minimize_keeps_coverage_and_regressions_and_then_changes_nothing(self):
        finding = self.finding("verify", "--solver", "mutant:first-fish-twice")
        self.run_command("corpus", "add", "c", self.boards("a.in", 400, 1), finding["file"])
        self.run_command("corpus", "add", "c", self.boards("b.in", 40, 2), "--regression")
        corpus = self.folder / "c"
        before = self.report("corpus", "stats", "c")
        self.run_command("corpus", "minimize", "c")
        after, kept = self.report("corpus", "stats", "c"), cases_in(corpus)
        self.assertLess(after["boards"], before["boards"])
        for key in ("coverage", "surviving_mutants"):
            self.assertEqual(after[key], before[key])
        self.assertEqual(len(cases_in(corpus / "regressions")), 41)
        self.assertIn(finding["board"], contents(corpus / "regressions"))
        self.run_command("corpus", "minimize", "c")
        self.assertEqual(cases_in(corpus), kept)

    def test_minimize_keeps_a_part_of_the_regressions_whole(self):
        self.run_command("corpus", "add", "regressions/some", self.boards("a.in", 400, 1))
        before = cases_in(self.folder / "regressions/some")
        self.run_command("corpus", "minimize", "regressions/some")
        self.assertEqual(cases_in(self.folder / "regressions/some"), before)

    def test_a_damaged_case_stops_every_command(self):
        self.write("c/bad.in", "1 2 3")
        for words in ("add c " + SAMPLE, "merge d c", "minimize c", "stats c", "export d c"):
            self.assertIn("bad.in:1", self.run_command("corpus", *words.split(" ", 2),
                                                       status=2).stderr)

    def test_stats_names_what_is_missing(self):
        self.assertEqual(self.report("corpus", "stats")["coverage"]["missing"], [])
        self.assertIn("all 16 fish can be eaten",
                      self.run_command("corpus", "stats", ROOT / "corpus/samples").stdout)

    def test_export_writes_both_layouts(self):
        for layout, answer in (("kattis", "data/sample/sample-1.ans"), ("oj", "test/sample-1.out")):
            self.run_command("corpus", "export", layout, "--format", layout)
            self.assertEqual((self.folder / layout / answer).read_text(), "33\n")
            self.assertEqual(contents(self.folder / layout), contents(ROOT / "corpus"))
            self.run_command("replay", layout)

    def test_distill_reports_what_a_short_search_misses_and_spares_other_files(self):
        done = self.run_command("corpus", "distill", "d", "--boards", 100, status=1)
        self.assertIn("short of:", done.stdout)
        self.run_command("replay", "d")
        self.write("d/notes.txt", "mine")
        self.run_command("corpus", "distill", "d", "--boards", 100, status=2)
