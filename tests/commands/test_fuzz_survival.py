"""What a campaign survives."""

import json
import signal
import time
import xml.etree.ElementTree as xml

from harness import Case, cases_in, nightly

CAMPAIGN = ("fuzz", "--keep-going", "--solver", "recursive", "mutant:greedy", "mutant:reach-2")


class Survival(Case):
    def assert_whole(self):
        for case in cases_in(self.out):
            self.assertRegex(case.read_text(), r"\A(([\dS]+ \d ?){4}\n){4}\Z")
            self.assertRegex(case.with_suffix(".ans").read_text(), r"\A\d+\n\Z")
            if case.parent.name == "findings":
                record = json.loads(case.with_suffix(".json").read_text())
                self.assertEqual(record["case"], case.read_text())
        for record in self.out.rglob("*.json"):
            self.assertIn(json.loads(record.read_text())["format"], (1, 2))

    def test_sigkill_at_five_moments(self):
        self.kill_at(range(5))

    @nightly
    def test_sigkill_at_fifteen_more(self):
        self.kill_at(range(5, 20))

    def kill_at(self, moments):
        for moment in moments:
            with self.subTest(moment):
                # Every fifth starts a new folder, so that kills fall on the first shrinking too.
                self.out = self.folder / f"out-{moment // 5}"
                saved = set(cases_in(self.out))
                process = self.start(*CAMPAIGN, "--out", self.out, "--seed", moment)
                time.sleep(0.02 + 0.35 * (moment % 5) + 0.09 * (moment // 5))
                process.kill()
                self.assertEqual(process.wait(), -signal.SIGKILL)
                self.wait_until(lambda: not self.processes())
                self.assert_whole()
                self.assertLessEqual(saved, set(cases_in(self.out)))

                stored = len({case.read_text() for case in cases_in(self.out / "corpus")})
                resumed = self.start(*CAMPAIGN, "--out", self.out, "--json")
                self.wait_until(self.is_fuzzing)
                resumed.terminate()
                report = json.loads(resumed.communicate()[0])
                self.assertEqual(report["errors"], [])
                self.assertGreater(report["checks"][0]["cases"], stored)
                self.assertEqual([r["verdict"] for r in report["results"]],
                                 ["pass", "wrong-answer", "wrong-answer"])

    def is_fuzzing(self):
        for pid in self.processes():
            try:
                with open(f"/proc/{pid}/cmdline") as command:
                    if "differential-fast" in command.read():
                        return True
            except OSError:
                pass
        return False

    def test_a_signal_ends_the_run_with_its_reports(self):
        for number in (signal.SIGINT, signal.SIGTERM):
            process = self.start("fuzz", "--time", "1h", "--json", "--junit", "r.xml")
            self.wait_until(self.is_fuzzing)
            process.send_signal(number)
            report = json.loads(process.communicate(timeout=60)[0])
            self.assertEqual((process.returncode, report["status"]), (130, "interrupted"))
            self.assertEqual(xml.parse(self.folder / "r.xml").getroot().get("errors"), "1")
            self.assertEqual(self.processes() + list(self.tmp.iterdir()), [])

    def test_damaged_working_files_are_set_aside_and_a_damaged_finding_is_not(self):
        self.run_command(*CAMPAIGN, "--runs", 500, "--seed", 1, status=1)
        working = cases_in(self.out / "corpus")[0]
        working.write_text("")
        (self.out / "campaign.json").write_text('{"format": 1, "ru')
        partial = self.write("sharkcheck-out/corpus/.sharkcheck-partial-4194000-1", "7 6")
        warnings = self.report("fuzz", "--runs", 1)["warnings"]
        self.assertRegex(" ".join(warnings), rf"campaign.json.*{working.name}")
        self.assertEqual({path.name for path in (self.out / ".damaged").iterdir()},
                         {"campaign.json", working.name})
        self.assertFalse((self.folder / partial).exists())
        next((self.out / "findings").glob("*.json")).write_text("{")
        self.assertIn("damaged finding", self.run_command("fuzz", "--runs", 1, status=2).stderr)

    def test_two_runs_share_a_folder(self):
        runs = [self.start(*CAMPAIGN, "--runs", 2000, "--jobs", 1, "--seed", seed)
                for seed in (1, 2)]
        self.assertEqual([run.wait() for run in runs], [1, 1])
        self.assertTrue(cases_in(self.out / "findings") and cases_in(self.out / "corpus"))
        self.assert_whole()
        self.assertEqual(json.loads((self.out / "campaign.json").read_text())["totals"]["runs"], 2)
