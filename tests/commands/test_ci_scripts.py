"""The scripts for CI: the action's steps, and the nightly campaign's."""

import os

from harness import ROOT, Case


class Scripts(Case):
    def executable(self, name, text):
        os.chmod(self.folder / self.write(name, "#!/bin/sh\n" + text), 0o755)

    def test_the_action_builds_the_baseline_from_the_old_commit(self):
        self.env.update(GIT_CONFIG_GLOBAL=os.devnull, CI_PROJECT_DIR=str(self.folder),
                        INPUT_HARNESS="built", INPUT_BASELINE="HEAD")
        # It prints what the harness that is given as its baseline was built from.
        self.executable("source", 'for word; do :; done; tail -n 1 "${word#--baseline=}"\n# old')
        self.execute("git init && git add . && git -c user.name=test "
                     "-c user.email=test@example.invalid commit -m old", 0, shell=True)
        self.write("source", (self.folder / "source").read_text().replace("# old", "# new"))
        for folder in (".", self.folder, "$CI_PROJECT_DIR"):
            with self.subTest(folder):
                self.env["INPUT_BUILD"] = f"cp {folder}/source built"
                done = self.execute([ROOT / "scripts/action", "check"], 0)
                self.assertEqual(done.stdout, "# old")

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
