"""What rests on the fuzz targets: coverage of a solver's source, and fuzzing of batches."""

import pathlib

from harness import PLANTED, REAL_SOLVERS, ROOT, Case


class Coverage(Case):
    def test_the_corpus_runs_each_solver_but_for_what_the_docs_explain(self):
        explained = (ROOT / "docs/coverage.md").read_text()
        for solver in REAL_SOLVERS:
            report = self.report("coverage", "--solver", solver)
            self.assertTrue(all(f"solvers/{solver}" in file for file in report["files"]), report)
            for gap in report["gaps"]:
                source = ROOT / gap["file"][gap["file"].rindex("solvers/"):]
                code = source.read_text().splitlines()[gap["line"] - 1].strip()
                self.assertIn(code.removesuffix(" {"), explained.replace("\\|", "|"), gap)

    def test_lists_a_line_until_a_stored_case_reaches_it(self):
        self.program = PLANTED
        listing = self.run_command("coverage", "--solver", "throws").stdout
        self.assertRegex(listing, r"planted\.cpp:\d+: never ran\n.*misbehave\(solution\)")
        self.assertRegex((self.out / "coverage.info").read_text(), r"SF:.*planted\.cpp\n")
        fish = [f"{number} 1" for number in range(1, 16)]
        self.write("more/rare.pos", " ".join(fish + ["S 1"]))
        listing = self.run_command("coverage", "--solver", "throws", "more").stdout
        self.assertNotIn("misbehave(solution)", listing)
        done = self.run_command("coverage", "--solver", "crashes", "more", status=2)
        self.assertIn("did not live to the end", done.stderr)


class BatchTarget(Case):
    program = PLANTED

    def test_finds_a_fault_of_long_batches_and_its_artifact_replays(self):
        self.env["SHARKCHECK_SOLVERS"] = "long-batches"
        target = pathlib.Path(PLANTED + "-fuzz") / "batch-fast"
        done = self.execute([target, "-seed=1", "-runs=50000", "-len_control=0"], 77)
        self.assertIn("of a batch of", done.stderr)
        artifact, = self.folder.glob("crash-*")
        self.run_command("replay", artifact, "--solver", "long-batches", status=1)
