"""test_workflows.py EXAMPLE: a few days in the repository of a solver's owner."""

import json
import os
import pathlib
import shutil
import sys
import tempfile
import unittest

from runner import Runner, git

EXAMPLE = pathlib.Path(sys.argv.pop(1))
RETURN = "  return eaten.fish + best;\n"
BUG = "  if (grid.fish_count() == 0) return 0;\n"
MERGE = "refs/pull/1/merge"


class Owner(unittest.TestCase):
    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        folder = pathlib.Path(scratch.name)
        os.environ["GIT_CONFIG_GLOBAL"] = os.devnull
        self.origin = shutil.copytree(EXAMPLE, folder / "origin")
        self.runner = Runner(folder / "runner", self.origin)
        self.git("init", "--quiet", "--initial-branch=main")
        self.git("config", "user.name", "test")
        self.git("config", "user.email", "test@example.invalid")
        # Compiling the properties would take most of each build.
        self.edit("CMakeLists.txt", " PROPERTIES own_properties.cpp", "")

    def git(self, *words):
        return git(self.origin, *words)

    def edit(self, name, old, new):
        """Commits the change, and gives the commit."""
        text = (self.origin / name).read_text()
        self.assertIn(old, text)
        (self.origin / name).write_text(text.replace(old, new))
        self.git("add", ".")
        self.git("commit", "--quiet", "--message", "Change " + name)
        return self.git("rev-parse", "HEAD")

    def play(self, name, ref, failing, changes, context=()):
        text = (self.origin / ".github/workflows" / name).read_text()
        for old, new in changes.items():
            self.assertIn(old, text)
            text = text.replace(old, new)
        self.assertEqual(self.runner.play(text, ref, context), failing, self.runner.log)

    def pull_request(self, base, change, failing, baseline="HEAD^1"):
        """Branches from `base`, and is merged into what main is now."""
        self.git("checkout", "--quiet", "--detach", base)
        head = self.edit(*change)
        self.git("checkout", "--quiet", "--detach", "main")
        self.git("merge", "--quiet", "--no-ff", "--no-edit", head)
        self.git("update-ref", MERGE, "HEAD")
        self.git("checkout", "--quiet", "main")
        small = "\n            ".join(["--solver=own", "--cases=20", "--seed=1"])
        self.play("pull-request.yml", MERGE, failing,
                  {"--solver=own": small, "baseline: HEAD^1": "baseline: " + baseline},
                  {"github.event.pull_request.base.sha": base})

    def night(self, failing):
        """Gives the status of each finding that is kept."""
        self.play("nightly.yml", "refs/heads/main", failing,
                  {"--solver own": "--solver own --runs 500 --seed 1"})
        records = self.runner.artifacts.glob("corpus-and-findings/findings/*.json")
        return {record.name: json.loads(record.read_text())["status"] for record in records}

    def test_a_bug_is_stopped_merged_anyway_found_at_night_and_mended(self):
        good = self.git("rev-parse", "HEAD")
        bug = ("own_solver.cpp", RETURN, BUG + RETURN)
        self.pull_request(good, bug, ["verify"])
        self.assertTrue(list(self.runner.artifacts.glob("sharkcheck-findings/findings/*.in")))

        # The next pull request's event still names the commit before the bug.
        self.git("merge", "--quiet", "--ff-only", MERGE)
        innocent = ("own_check.cpp", "copies the grid", "copies its grid")
        self.pull_request(good, innocent, [], "${{ github.event.pull_request.base.sha }}")

        found = self.night(["shard", "shard", "merge"])
        self.assertEqual(set(found.values()), {"failing"})
        self.git("apply", self.runner.artifacts / "regressions/regressions.patch")
        self.assertEqual({file.name for file in self.origin.glob("regressions/*.json")}, set(found))

        self.edit("own_solver.cpp", BUG, "")
        self.assertEqual(self.night([]), dict.fromkeys(found, "fixed"))


if __name__ == "__main__":
    unittest.main()
