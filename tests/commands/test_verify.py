"""verify and replay."""

import json
import shutil
import xml.etree.ElementTree as xml

from harness import COUNTED, PLANTED, PROGRAMS, REAL_SOLVERS, ROOT, SAMPLE, Case, cases_in

QUICK = ("--cases", 100, "--shard", "1/32", "--seed", 1)


class Verify(Case):
    def test_the_real_solvers_pass_and_nothing_is_left_behind(self):
        report = self.report("verify", *QUICK)
        self.assertEqual([(r["subject"], r["verdict"]) for r in report["results"]],
                         [(name, "pass") for name in REAL_SOLVERS])
        cases = {check["name"]: check["cases"] for check in report["checks"]}
        self.assertEqual(cases["rotation"], 100)
        self.assertEqual(cases["every-position"], 4 * (1 + 120 + 120 * 112))
        self.assertEqual(list(self.folder.iterdir()) + list(self.tmp.iterdir()), [])

    def test_a_seed_repeats_the_cases_on_any_number_of_jobs(self):
        words = ("verify", "--solver", "recursive", "--cases", 100, "--shard", "1/128")
        runs = [self.report(*words, "--seed", 1, "--jobs", jobs)["checks"] for jobs in (1, 3)]
        self.assertEqual(runs[0], runs[1])
        self.assertNotEqual(runs[0], self.report(*words, "--seed", 2)["checks"])

    def test_a_mutant_fails_and_its_finding_replays(self):
        for mutant in ("mutant:stops-at-gap", "mutant:shallow-restore"):
            finding = self.finding("verify", "--solver", mutant, "--seed", 1)
            self.assertEqual(finding["verdict"], "wrong-answer")
            self.assertEqual([o["solver"] for o in finding["comparison"] if not o["agrees"]],
                             [mutant])
            for case in (finding, finding["position"]):
                self.paste(case)
                self.run_command("replay", case["file"])
                self.assertEqual((self.folder / case["file"]).read_text(), case["board"])

    def test_a_run_that_is_cut_short_says_so(self):
        result = self.report("verify", "--thorough", "--time", 3)["results"][0]
        self.assertFalse(result["complete"])
        self.assertIn("cut short", result["warnings"][0])

    def test_a_run_that_checked_nothing_fails(self):
        report = self.report("verify", "--time", "0.001ms", status=3)
        self.assertEqual(report["results"][0]["verdict"], "not-run")

    def test_the_board_is_printed_when_it_cannot_be_saved(self):
        done = self.run_command("verify", "--solver", "mutant:greedy",
                                "--out", self.write("file", "") + "/out", status=3)
        self.assertIn("cannot write file/out", done.stderr)
        self.assertRegex(done.stdout, r"( +(\d+ ){7}\d\n){4}")


class Misbehaving(Case):
    program = PLANTED

    def test_each_accident_is_a_finding_that_replays(self):
        for solver, verdict, text in [("crashes", "crash", "signal 11"),
                                      ("exits", "crash", "exit status 0"),
                                      ("throws", "crash", "no way"),
                                      ("hangs", "timeout", "no answer within"),
                                      ("kills-itself", "crash", "signal 9"),
                                      ("hogs", "memory", "memory limit")]:
            with self.subTest(solver):
                report = self.report("verify", "--solver", solver, "recursive", "--out", solver,
                                     "--cases", 1000, "--shard", "1/128", "--seed", 1,
                                     "--time-limit", "0.5", "--memory-limit", "100M", status=1)
                wrong, innocent = report["results"]
                self.assertEqual((wrong["verdict"], innocent["verdict"]), (verdict, "pass"))
                self.assertTrue(innocent["complete"])
                self.assertIn(text, wrong["findings"][0]["detail"])
                self.paste(wrong["findings"][0])

    def test_a_hang_that_outlasts_the_time_is_no_pass(self):
        done = self.run_command("verify", "--solver", "hangs", "--time", 4, "--time-limit", 60,
                                "--seed", 1, status=3)
        self.assertIn("may be a hang", done.stderr)

    def test_a_failure_that_does_not_repeat_is_kept(self):
        finding = self.finding("verify", "--solver", "flaky", *QUICK)
        self.assertTrue(finding["intermittent"])
        self.assertTrue((self.folder / finding["file"]).exists())

    def test_a_failure_that_takes_thousands_of_calls_is_no_fluke(self):
        finding = self.finding("verify", "--solver", "tires", "--cases", 1000, "--shard", "1/32",
                               "--seed", 1)
        self.assertFalse(finding["intermittent"])
        self.assertGreater(finding["calls"], 1)
        self.paste(finding)

    def test_a_solver_may_give_only_the_score_of_boards(self):
        report = self.report("verify", "--solver", "boards-only", *QUICK, "--strict")
        self.assertIn("takes only full boards", report["warnings"][0])
        cases = {check["name"]: check["cases"] for check in report["checks"] if check["cases"]}
        self.assertEqual(cases.keys() & {"every-position", "every-step", "undo", "variants"}, set())
        self.assertEqual(report["results"][0]["positions"], 0)

    def test_a_broken_simd_is_a_finding_and_decides_nothing(self):
        wrong_like_it = self.write("a.c", (PROGRAMS / "right.c").read_text().replace(
            'printf("%d\\n", dfs(0));', 'int n = dfs(0); printf("%d\\n", n - (n == 136));'))
        for fault, verdict in (("wrong", "wrong-answer"), ("crash", "crash"), ("hang", "timeout")):
            with self.subTest(fault):
                self.env["PLANTED_SIMD"] = fault
                results = self.report("verify", "--solver", "simd", "recursive", "--cases", 1000,
                                      "--shard", "1/32", "--seed", 1, "--time-limit", "0.2",
                                      "--out", fault, status=1)["results"]
                self.assertEqual([r["verdict"] for r in results], [verdict, "pass"])
                finding = self.finding("check", wrong_like_it, "--profile", "full-clear",
                                       "--out", fault)
                self.assertEqual((finding["expected"], finding["actual"]), (136, "135"))
                self.run_command("check", PROGRAMS / "right.c", "--profile", "full-clear",
                                 *COUNTED)


class Replay(Case):
    def test_the_whole_corpus_passes(self):
        report = self.report("replay", ROOT / "corpus", "--junit", "r.xml")
        self.assertEqual(report["results"][0]["boards"], len(cases_in(ROOT / "corpus")))
        self.assertEqual(xml.parse(self.folder / "r.xml").getroot().get("tests"), "4")

    def test_shards_share_the_cases_out(self):
        reports = [self.report("replay", ROOT / "corpus", "--shard", f"{i}/3") for i in (1, 2, 3)]
        counts = [report["results"][0]["boards"] for report in reports]
        self.assertEqual(sum(counts), len(cases_in(ROOT / "corpus")))
        self.assertGreater(min(counts), sum(counts) / 6)

    def test_a_wrong_stored_answer_fails_and_accuses_no_solver(self):
        shutil.copy(SAMPLE, self.folder / "a.in")
        self.write("a.ans", "34\r\n")
        results = self.report("replay", "a.in", status=1)["results"]
        self.assertEqual([r["subject"] for r in results if r["findings"]], ["stored-answers"])
        self.assertIn("a.in: the stored answer is 34, but the rules give 33",
                      self.run_command("verify", "--corpus", ".", status=2).stderr)

    def test_every_damaged_case_is_named(self):
        self.write("c/cut.in", "7 6 2")
        self.write("c/empty.in", "")
        shutil.copy(SAMPLE, self.folder / "c/fine.in")
        self.write("c/fine.ans", "")
        done = self.run_command("replay", "c", "--junit", "r.xml", status=2)
        for name in ("cut.in", "empty.in", "fine.ans"):
            self.assertIn(name, done.stderr)
        self.assertEqual(xml.parse(self.folder / "r.xml").getroot().get("errors"), "1")

    def test_reads_a_raw_artifact(self):
        (self.folder / "crash-da39").write_bytes(bytes([0, 0x45]))
        finding = self.finding("replay", "crash-da39", "--solver", "mutant:first-fish-twice")
        self.assertTrue(finding["board"].startswith("5 6 1 1 2 1 3 1\n"))


class Format2(Case):
    """The fixture was written by the release that brought in format 2. It must never change."""

    program = PLANTED

    def test_its_calls_still_fail_after_a_merge_under_the_same_names(self):
        fixture = ROOT / "tests/commands/format-2"
        self.run_command("corpus", "merge", "copy", fixture)
        self.assertEqual([path.name for path in cases_in(self.folder / "copy")],
                         [path.name for path in cases_in(fixture)])
        results = self.report("replay", "copy", "--solver", "keeps-best", "long-batches",
                              status=1)["results"]
        self.assertEqual([[f["calls"] for f in r["findings"] if f["status"] == "still-failing"]
                          for r in results], [[2], [1]])


class Format1(Case):
    """The fixture was written by the release that brought in format 1. It must never change."""

    def setUp(self):
        super().setUp()
        shutil.copytree(ROOT / "tests/commands/format-1", self.out)

    def test_its_findings_and_totals_carry_on(self):
        before = cases_in(self.out)
        report = self.report("verify", "--solver", "mutant:stops-at-gap", status=1)
        self.assertEqual([f["status"] for f in report["results"][0]["findings"]], ["still-failing"])
        self.assertEqual(report["totals"]["runs"], 4)
        self.assertEqual(cases_in(self.out), before)

    def test_it_merges_whole_under_the_same_names(self):
        self.run_command("corpus", "merge", "copy", self.out)
        names = [sorted(p.relative_to(root) for p in root.rglob("[!.]*"))
                 for root in (self.out, self.folder / "copy")]
        self.assertEqual(names[0], names[1])

    def test_a_later_format_is_refused_by_name(self):
        record = next((self.out / "findings").glob("*.json"))
        record.write_text(json.dumps({**json.loads(record.read_text()), "format": 4}))
        self.assertIn(f"{record.name}: is in format 4", self.run_command("verify", status=2).stderr)
