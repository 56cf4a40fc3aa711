"""Runs the built program in a scratch folder.

ctest sets TEST_TIER, to run only the quick or the nightly tests, and TEST_CACHE, the folder in
which all tests of its run share their builds of programs.
"""

import json
import os
import pathlib
import subprocess
import tempfile
import time
import unittest

ROOT = pathlib.Path(__file__).resolve().parents[2]
SHARKCHECK = os.environ["SHARKCHECK"]
PLANTED = os.environ["PLANTED"]
SAMPLE = str(ROOT / "corpus/samples/sample-1.in")
PROGRAMS = ROOT / "examples/programs"
REAL_SOLVERS = ["recursive", "iterative", "memoized", "simd"]
# Makes `check` run a fixed list of boards, where it would search for some seconds.
COUNTED = ("--csv", "counted.csv")


def nightly(test):
    """Marks a long variant of a test. ctest runs it apart, under the label `nightly`."""
    test.tier = "nightly"
    return test


class Case(unittest.TestCase):
    program = SHARKCHECK
    locates = False  # The search for a patch would add seconds to every wrong program.

    @classmethod
    def setUpClass(cls):
        cache = tempfile.TemporaryDirectory()
        cls.addClassCleanup(cache.cleanup)
        cls.cache = os.environ.get("TEST_CACHE", cache.name)

    def setUp(self):
        tier = getattr(getattr(self, self._testMethodName), "tier", "quick")
        if os.environ.get("TEST_TIER", tier) != tier:
            self.skipTest(f"it is a {tier} test")
        scratch = tempfile.TemporaryDirectory()
        self.addCleanup(scratch.cleanup)
        self.folder = pathlib.Path(scratch.name) / "work"
        self.tmp = pathlib.Path(scratch.name) / "tmp"
        self.folder.mkdir()
        self.tmp.mkdir()
        self.out = self.folder / "sharkcheck-out"
        self.env = {k: v for k, v in os.environ.items()
                    if not k.startswith(("GITHUB_", "LANGUAGE"))}
        self.env.update(TMPDIR=str(self.tmp), SHARKCHECK_CACHE=self.cache, LC_ALL="C.UTF-8")

    def execute(self, command, status, **options):
        done = subprocess.run(command, cwd=self.folder, env=self.env, capture_output=True,
                              encoding="utf-8", timeout=240, **options)
        self.assertEqual(done.returncode, status, f"{command}\n{done.stdout}\n{done.stderr}")
        return done

    def command(self, words):
        if words[:1] == ("check",) and not self.locates:
            words = ("check", "--no-locate", *words[1:])
        return [self.program, *map(str, words)]

    def run_command(self, *words, status=0, **options):
        return self.execute(self.command(words), status, **options)

    def report(self, *words, status=0):
        return json.loads(self.run_command(*words, "--json", status=status).stdout)

    def finding(self, *words):
        """The only finding of a run that must fail."""
        results = self.report(*words, status=1)["results"]
        findings = [finding for result in results for finding in result["findings"]]
        self.assertEqual(len(findings), 1, findings)
        return findings[0]

    def paste(self, finding, status=1):
        return self.execute(["bash", "-c", finding["reproduce"]], status)

    def start(self, *words):
        process = subprocess.Popen(self.command(words), cwd=self.folder, env=self.env,
                                   stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.addCleanup(process.stdout.close)
        self.addCleanup(process.wait)
        self.addCleanup(process.kill)
        return process

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return name

    def wait_until(self, condition):
        deadline = time.monotonic() + 60
        while not condition():
            self.assertLess(time.monotonic(), deadline, "waited in vain")
            time.sleep(0.01)

    def processes(self):
        """Those started by this test, known by its TMPDIR."""
        found = []
        for entry in pathlib.Path("/proc").glob("[0-9]*"):
            try:
                if str(self.tmp).encode() in (entry / "environ").read_bytes():
                    found.append(int(entry.name))
            except OSError:
                pass
        return found


def cases_in(folder):
    return sorted(path for path in folder.rglob("*") if path.suffix in (".in", ".pos"))


def contents(folder):
    return {path.read_text() for path in cases_in(folder)}
