"""What the owner of a solver gets: properties of their own, replay for a debugger, and grouping."""

import json
import os
import shutil
import subprocess

from harness import PROGRAMS, SAMPLE, Case

OWNED = os.environ["OWNED"]


class OwnProperties(Case):
    program = OWNED

    def test_run_beside_the_built_in_ones_and_one_that_checks_nothing_is_named(self):
        report = self.report("verify", "--solver", "as-built", "--cases", 100, "--seed", 1,
                             "--shard", "1/128")
        checks = {check["name"]: check for check in report["checks"]}
        self.assertEqual(checks["claims-no-hits"]["cases"], checks["agreement"]["cases"])
        self.assertRegex(checks["claims-no-hits"]["covered"], r"a high limit in \d+ cases")
        self.assertNotIn("never-applies", checks)
        self.assertIn("'never-applies' checked nothing", " ".join(report["warnings"]))

    def test_a_failure_that_the_oracle_cannot_see_is_stored_and_replays_as_a_failure(self):
        finding = self.finding("verify", "--solver", "boasts", "--seed", 1)
        self.assertEqual((finding["kind"], finding["signature"]), ("property", "claims-no-hits"))
        self.assertFalse(finding["intermittent"])
        self.assertIn("5 <= 0", finding["detail"])
        self.assertGreater(finding["expected"], 100)
        self.assertLess(finding["tree_size"], 30)
        self.paste(finding)
        self.run_command("replay", finding["file"], "--solver", "boasts", "--in-process", status=1)
        self.run_command("replay", finding["file"], "--solver", "as-built")

        self.env["WITHOUT_PROPERTIES"] = "1"
        self.assertIn("which this harness lacks", self.paste(finding, status=3).stdout)

    def test_keep_going_gives_each_its_own_finding(self):
        result, = self.report("verify", "--solver", "boasts-more", "--keep-going", "--cases", 50,
                              "--seed", 1, "--shard", "1/128", status=1)["results"]
        self.assertEqual({finding["signature"] for finding in result["findings"]},
                         {"claims-no-hits", "claims-few-hits"})


class Positions(Case):
    program = OWNED

    def test_a_finding_is_not_fixed_by_refusing_its_position(self):
        self.run_command("verify", "--solver", "wrong-mid-game", "--seed", 1, status=1)
        self.program = shutil.copy(OWNED, self.folder / "rebuilt")
        with open(self.program, "ab") as file:
            file.write(b"changed")
        self.env["BOARDS_ONLY"] = "1"
        result, = self.report("verify", "--solver", "wrong-mid-game", "--cases", 1, "--shard",
                              "1/128", status=3)["results"]
        self.assertEqual(result["verdict"], "incomplete")


class InProcess(Case):
    program = OWNED

    def test_the_solver_runs_in_the_process_that_was_started(self):
        with subprocess.Popen([OWNED, "replay", SAMPLE, "--solver", "tells-its-process",
                               "--in-process"], cwd=self.folder, env=self.env, text=True,
                              stdout=subprocess.DEVNULL, stderr=subprocess.PIPE) as process:
            said = set(process.stderr.read().splitlines())
        self.assertEqual(said, {f"in process {process.pid}"})
        self.assertEqual(process.returncode, 0)

    def test_a_finding_prints_the_command(self):
        finding = self.finding("verify", "--solver", "mutant:greedy", "--seed", 1)
        self.assertIn("--in-process", finding["debug"])
        self.assertIn("instead of", self.execute(["bash", "-c", finding["debug"]], 1).stdout)
        self.assertIn(finding["debug"], self.paste(finding).stdout)

    def test_a_solver_that_exits_has_not_passed(self):
        done = self.run_command("replay", SAMPLE, "--solver", "exits", "--in-process", status=1)
        self.assertIn("exit()", done.stderr)

    def test_what_it_cannot_show_is_no_pass(self):
        file = self.folder / self.finding("verify", "--solver", "boasts", "--seed", 1)["file"]
        words = ("replay", file, "--solver", "as-built", "--in-process")
        self.assertIn("about boasts, which did not run", self.run_command(*words).stdout)
        record = json.loads(file.with_suffix(".json").read_text())
        for change in ({"intermittent": True}, {"kind": "timeout"}, {"kind": "memory"}):
            file.with_suffix(".json").write_text(json.dumps({**record, **change}))
            self.run_command(*words, status=3)

    def test_a_wrong_stored_answer_fails(self):
        shutil.copy(SAMPLE, self.folder / "a.in")
        self.write("a.ans", "34")
        self.run_command("replay", "a.in", "--solver", "as-built", "--in-process", status=1)

    def test_is_refused_for_a_program(self):
        done = self.run_command("replay", SAMPLE, "--program", PROGRAMS / "right.py",
                                "--in-process", status=2)
        self.assertIn("--in-process", done.stderr)


class Grouping(Case):
    def test_a_merge_counts_each_bug_once(self):
        runs = [("greedy", 1), ("greedy", 2), ("table-typo", 1)]
        for index, (mutant, seed) in enumerate(runs):
            self.finding("verify", "--solver", "mutant:" + mutant, "--seed", seed, "--out", index)
        merged = self.run_command("corpus", "merge", "kept", 0, 1, 2).stdout
        self.assertGreater(len(list(self.folder.glob("kept/findings/*.json"))), 3)
        self.assertIn("look like 2 bugs", merged)
        self.assertEqual(merged.count("like mutant:greedy"), 1)
