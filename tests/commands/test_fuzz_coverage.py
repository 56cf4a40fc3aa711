"""What rests on the fuzz targets: coverage of a solver's source, and fuzzing of batches."""

import pathlib

from harness import PLANTED, REAL_SOLVERS, ROOT, Case

# All that the corpus leaves out of each solver: the file, the line's code, and what never happens.
GAPS = {
    # The rules let a fish with no open direction stay, but on a 4×4 grid there always is one.
    "recursive": [("recursive.cpp", "for (int tries = 0; tries < kDirections; ++tries, "
                                    "heading = heading % kDirections + 1) {", "never false")],
    "iterative": [
        ("iterative.cpp", "if (heading == first) return;", "never true"),  # The same.
        # It shows a stray mark of the shark to the invariants, and only a bug would leave one.
        ("iterative.cpp", "state.occupant[cell.index] = fish == kShark && "
                          "slot_of(cell) == shark_slot() ? 0 : fish;", "never false")],
    "memoized": [
        # Only the compiler runs it, to fill the table of steps.
        ("memoized.cpp", "constexpr unsigned shifted(unsigned spot, unsigned heading) {",
         "never ran"),
        # There always is an open direction.
        ("memoized.cpp", "for (unsigned turns = 0; turns < kDirections; ++turns) {",
         "never false")],
    "simd": [
        # It gives 0 for an eaten fish, as the vector instruction does, but the scalar kernel
        # passes over those.
        ("lanes-inl.h", "return all(at < table.size() ? table[at] : 0);", "never false"),
        # The solver always keeps routes. Only the benchmark and the tests use NoFollower.
        ("search.h", "static void pushed_start(int /*slot*/) {}", "never ran")],
}


class Coverage(Case):
    def test_the_corpus_runs_each_solver_but_for_the_known_gaps(self):
        for solver in REAL_SOLVERS:
            report = self.report("coverage", "--solver", solver)
            self.assertTrue(all(f"solvers/{solver}" in file for file in report["files"]), report)
            gaps = []
            for gap in report["gaps"]:
                source = ROOT / gap["file"][gap["file"].rindex("solvers/"):]
                code = source.read_text().splitlines()[gap["line"] - 1].strip()
                gaps.append((source.name, code, gap["what"]))
            self.assertCountEqual(gaps, GAPS[solver], solver)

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
