"""check, on whole programs."""

import json
import shutil
import signal
import xml.etree.ElementTree as xml
from concurrent.futures import ThreadPoolExecutor

from harness import COUNTED, PROGRAMS, ROOT, SAMPLE, Case, cases_in, nightly

RIGHT = (PROGRAMS / "right.py").read_text()
RIGHT_PROGRAMS = sorted(PROGRAMS.glob("[Rr]ight.*"))
MISBEHAVIOURS = {"timeout": "while True: pass",
                 "crash": "raise SystemExit('gave up')",
                 "memory": "hoard = [bytearray(9**7) for _ in range(99)]",
                 "extra-output": "while True: print('y' * 9999)",
                 "wrong-answer": "pass"}


class Check(Case):
    def test_the_examples_get_their_verdicts_in_one_table(self):
        shutil.copytree(PROGRAMS, self.folder / "p", ignore=shutil.ignore_patterns("[Rr]ight.*"))
        results = self.report("check", "p", "--seed", 1, status=1)["results"]
        findings = {result["subject"]: result["findings"][0] for result in results}
        self.assertEqual({name: f["diagnosis"]["mutant"] for name, f in findings.items()}, {
            "p/Shark.java": "shallow-restore", "p/shark.c": "turns-clockwise",
            "p/shark.cpp": "sixteenth-bite-unrecorded", "p/shark.js": "stops-at-gap",
            "p/shark.py": "directions-not-restored"})
        self.assertRegex(self.paste(findings["p/shark.c"]).stdout, r"not a trace of\s+p/shark.c")

    def assert_all_pass_the_corpus(self, results):
        self.assertEqual(len(results), len(RIGHT_PROGRAMS))
        for result in results:
            with self.subTest(result["subject"]):
                self.assertEqual(result["notes"], [])
                self.assertEqual((result["verdict"], result["mode"], result["complete"]),
                                 ("pass", "in-process", True))
                self.assertGreaterEqual(result["boards"], len(cases_in(ROOT / "corpus")))
        self.assertEqual(list(self.folder.iterdir()) + list(self.tmp.iterdir()), [])

    def test_right_programs_pass_the_whole_corpus(self):
        self.assert_all_pass_the_corpus(self.report("check", *RIGHT_PROGRAMS)["results"])

    @nightly
    def test_right_programs_pass_a_default_check(self):
        with ThreadPoolExecutor(len(RIGHT_PROGRAMS)) as pool:  # Each takes up to 20 seconds.
            reports = pool.map(lambda one: self.report("check", one, "--seed", 1), RIGHT_PROGRAMS)
        self.assert_all_pass_the_corpus([report["results"][0] for report in reports])

    def test_a_finding_is_marked_still_failing_and_then_fixed(self):
        name = self.write("my 상어.py", (PROGRAMS / "shark.py").read_text())
        first = self.finding("check", name)
        second = self.finding("check", name)
        self.assertEqual((first["status"], second["status"]), ("new", "still-failing"))
        self.assertEqual(first["file"], second["file"])
        text = self.run_command("check", name, "--verbose", status=1).stdout
        self.assertIn("behaviour of a model", text)
        self.write(name, RIGHT)
        self.paste(first, status=0)
        result, = self.report("check", name, *COUNTED)["results"]
        self.assertEqual(result["fixed"], [first["file"]])
        record = (self.folder / first["file"]).with_suffix(".json")
        self.assertEqual(json.loads(record.read_text())["status"], "fixed")

    def test_debug_prints_are_extra_output_until_ignored(self):
        name = self.write("a.py", "print('depth', 1)\n" + RIGHT)
        finding = self.finding("check", name)
        self.assertEqual(finding["verdict"], "extra-output")
        self.assertIn("--ignore-debug", finding["detail"])
        self.run_command("check", name, "--ignore-debug", *COUNTED)

    def misbehaving(self, verdict):
        """A program that earns the verdict, and its limits. Only the hang can run out of time."""
        return (self.write(f"{verdict}.py", MISBEHAVIOURS[verdict]), "--memory-limit", "100M",
                "--time-limit", 0.3 if verdict == "timeout" else 20)

    def test_each_misbehaviour_gets_its_verdict(self):
        for verdict in MISBEHAVIOURS:
            with self.subTest(verdict):
                finding = self.finding("replay", SAMPLE, "--program", *self.misbehaving(verdict))
                self.assertEqual(finding["verdict"], verdict)

    @nightly
    def test_each_misbehaviour_is_a_finding_that_replays(self):
        for verdict in MISBEHAVIOURS:
            with self.subTest(verdict):
                finding = self.finding("check", *self.misbehaving(verdict), "--out", verdict)
                self.assertEqual(finding["verdict"], verdict)
                self.paste(finding)

    def test_a_hang_that_outlasts_the_time_is_no_pass(self):
        report = self.report("check", self.write("a.py", "while True: pass"), "--time", 1, status=3)
        self.assertEqual(report["results"][0]["verdict"], "not-run")

    def test_a_rare_hang_that_outlasts_the_time_is_no_pass_either(self):
        name = self.write("a.sh", f'score=$({self.program} solve)\n'
                          '[ "$score" = 136 ] && sleep 100\necho "$score"\n')
        done = self.run_command("check", "--command", f"sh {name}", "--time", 4, status=3)
        self.assertIn("may be a hang", done.stderr)

    def test_a_failure_that_comes_and_goes_says_so(self):
        counter = self.tmp / "count"
        name = self.write("a.sh", f"echo >> {counter}\n"
                          f"[ $(wc -l < {counter}) = 3 ] && echo 0 || {self.program} solve\n")
        finding = self.finding("check", "--command", f"sh {name}", "--jobs", 1)
        self.assertTrue(finding["intermittent"])

    def test_a_sanitizer_report_stands_apart_from_the_answers(self):
        source = (PROGRAMS / "right.c").read_text() + (
            "__attribute__((constructor)) static void overflow(void) {\n"
            "  volatile int large = 2147483647; large = large + 1; }\n")
        results = self.report("check", self.write("a.c", source), "--sanitize", *COUNTED,
                              status=1)["results"]
        self.assertEqual([(r["subject"], r["verdict"]) for r in results],
                         [("a.c", "pass"), ("a.c (sanitized)", "crash")])
        self.paste(results[1]["findings"][0])

    def test_a_profile_runs_only_its_own_boards(self):
        self.run_command("check", "--command", "echo 136", "--profile", "full-clear")

    def test_ctrl_c_leaves_nothing(self):
        process = self.start("check", "--command", "sleep 100 & sleep 100", "--json")
        self.wait_until(lambda: len(self.processes()) > 2)
        process.send_signal(signal.SIGINT)
        self.assertEqual(json.loads(process.communicate(timeout=60)[0])["status"], "interrupted")
        self.assertEqual((process.returncode, list(self.tmp.iterdir())), (130, []))
        self.wait_until(lambda: not self.processes())

    def test_names_and_output_stay_text_in_every_report(self):
        name = self.write("::a<script>$(touch x)'##[e].py",
                          r"print('::error::x\n\x1b[2J</script>]]>\x00\n##[group]')")
        self.env.update(GITHUB_ACTIONS="true", GITHUB_STEP_SUMMARY=str(self.folder / "s.md"))
        done = self.run_command("check", name, "--junit", "r.xml", "--html", "r.html", status=1)
        *log, annotation = done.stdout.splitlines()
        self.assertTrue(annotation.startswith("::error file=%3A%3Aa<script>"), annotation)
        for line in log:
            self.assertNotRegex(line, r"^\s*::|##\[|\x1b|\x00")
        case = xml.parse(self.folder / "r.xml").find(".//testcase")
        self.assertEqual(case.get("name"), name)
        self.assertIn("</script>]]>", case.find("failure").text)
        self.assertNotIn("a<script>", (self.folder / "r.html").read_text())
        self.assertIn("a&#60;script&#62;", (self.folder / "s.md").read_text())
        self.paste(self.finding("check", name))
        self.assertFalse((self.folder / "x").exists())
