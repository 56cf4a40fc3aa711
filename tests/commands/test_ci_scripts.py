"""The scripts for CI: the action's steps, and the nightly campaign's."""

import os

from harness import ROOT, Case


class Scripts(Case):
    def executable(self, name, text):
        os.chmod(self.folder / self.write(name, "#!/bin/sh\n" + text), 0o755)

    def commit_a_harness(self):
        """It prints the last line of the harness that is its baseline, or that it has none."""
        self.env.update(GIT_CONFIG_GLOBAL=os.devnull, INPUT_HARNESS="built", INPUT_BASELINE="HEAD",
                        INPUT_BUILD="cp src/harness built")
        self.executable("src/harness", 'for word; do :; done\n'
                        'tail -n 1 -- "${word#--baseline=}" || printf none\n# old')
        self.execute("git init && git add . && git -c user.name=test "
                     "-c user.email=test@example.invalid commit -m old", 0, shell=True)

    def action(self, status=0):
        return self.execute([ROOT / "scripts/action", "check"], status).stdout

    def test_the_action_builds_the_baseline_from_the_old_commit(self):
        self.commit_a_harness()
        self.write("src/harness", (self.folder / "src/harness").read_text().replace("# old", "#"))
        self.env.update(CI_PROJECT_DIR=str(self.folder), SOURCES=f"{self.folder}/src/")
        for folder in ("src", self.folder / "src", "$CI_PROJECT_DIR/src", "$SOURCES"):
            with self.subTest(folder):
                self.env["INPUT_BUILD"] = f"cp {folder}/harness built"
                self.assertEqual(self.action(), "# old")

    def test_a_commit_is_not_its_own_baseline(self):
        self.commit_a_harness()
        self.assertEqual(self.action(), "none")

    def test_a_failed_step_does_not_leave_an_earlier_build_to_pass(self):
        self.commit_a_harness()
        self.action()
        self.env["INPUT_BUILD"] = "cp missing built\nls built"
        self.action(status=3)

    def test_a_shard_that_a_merge_left_out_is_not_discarded(self):
        nightly = ROOT / "scripts/nightly"
        self.executable("passes", "mkdir -p sharkcheck-nightly/shards/1/out")
        self.env["SHARKCHECK_HARNESS"] = "./passes"
        self.execute([nightly, "shard", "2/2", "1s"], 0)
        self.execute([nightly, "merge", "1"], 3)
        self.assertIn("not been merged", self.execute([nightly, "shard", "2/2", "1s"], 3).stderr)

    def test_a_killed_shard_keeps_its_findings_and_is_no_pass(self):
        nightly = ROOT / "scripts/nightly"
        finding = self.folder / "sharkcheck-nightly/shards/1/out/findings/0123456789abcdef.in"
        self.executable("killed", f"mkdir -p {finding.parent}; : >{finding}; kill -9 $PPID")
        self.env["SHARKCHECK_HARNESS"] = "./killed"
        self.execute([nightly, "shard", "1/1", "1s"], -9)
        self.executable("passes", "")
        self.env["SHARKCHECK_HARNESS"] = "./passes"
        self.assertIn("did not finish", self.execute([nightly, "merge", "1"], 3).stderr)

        self.env["SHARKCHECK_HARNESS"] = "./killed"
        self.execute([nightly, "shard", "1/1", "1s"], -9)
        self.env["SHARKCHECK_HARNESS"] = "./passes"
        self.execute([nightly, "shard", "1/1", "1s"], 0)
        self.assertTrue(finding.exists())
