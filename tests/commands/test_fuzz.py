"""What a campaign finds."""

import pathlib
import shutil
import subprocess

from harness import PLANTED, REAL_SOLVERS, SAMPLE, Case, cases_in, contents

# It has none of the stored cases, so what a run finds is the fuzzer's own work.
NO_CORPUS = ("--shard", "1/100000")
# A sanitized target that is run by hand needs this on some kernels, and a container may refuse it.
FIXED_ADDRESSES = ["setarch", "-R"] if subprocess.call(["setarch", "-R", "true"]) == 0 else []


class Fuzz(Case):
    def test_the_real_solvers_pass_every_target_in_both_builds(self):
        report = self.report("fuzz", "--runs", 6000, "--seed", 1, "--strict")
        self.assertEqual({check["name"] for check in report["checks"] if check["cases"]},
                         {"corpus", "differential-cmp"}
                         | {f"{target}-{build}" for build in ("fast", "asan")
                            for target in ("differential", "batch", "undo", "reader")})
        self.assertGreater(len(cases_in(self.out / "corpus")), 50)
        self.assertEqual(list(self.tmp.iterdir()), [])

    def test_a_mutant_that_the_corpus_misses_falls_to_libfuzzer_and_replays(self):
        for mutant in ("mutant:full-clear-unrecorded", "mutant:shallow-restore"):
            report = self.report("fuzz", "--solver", mutant, "--seed", 1, "--runs", 200000,
                                 *NO_CORPUS, "--out", mutant[7:], status=1)
            self.assertIn("differential-fast", [check["name"] for check in report["checks"]])
            (finding,) = report["results"][0]["findings"]
            self.paste(finding)
            self.run_command("replay", finding["file"])

    def test_a_mutant_fails_and_its_finding_replays(self):
        for mutant in ("mutant:stops-at-gap", "mutant:shallow-restore"):
            finding = self.finding("fuzz", "--solver", mutant, "--seed", 1)
            self.paste(finding)
            self.run_command("replay", finding["file"])

    def test_keep_going_reports_the_mutants_and_no_others(self):
        mutants = ["mutant:stops-at-gap", "mutant:shallow-restore", "mutant:lone-fish-rests"]
        words = ("fuzz", "--keep-going", "--seed", 1, "--solver", *mutants, *REAL_SOLVERS)
        results = self.report(*words, "--runs", 4000, status=1)["results"]
        self.assertEqual([r["subject"] for r in results if r["verdict"] != "pass"], mutants)
        for result in results:
            kinds = [finding["kind"] for finding in result["findings"]]
            self.assertEqual(len(kinds), len(set(kinds)))
        again = self.report(*words, "--runs", 1, status=1)["results"]
        self.assertEqual(again[0]["findings"][0]["status"], "still-failing")

    def test_two_shards_merged_hold_all_that_either_found(self):
        for shard, mutant in ((1, "mutant:greedy"), (2, "mutant:reach-2")):
            self.run_command("fuzz", "--shard", f"{shard}/2", "--out", shard, "--keep-going",
                             "--solver", mutant, "--runs", 2000, "--seed", 1, status=1)
        for _ in range(2):
            self.run_command("corpus", "merge", "all", 1, 2)
        for part in ("findings", "corpus"):
            first, second, merged = (self.folder / name / part for name in ("1", "2", "all"))
            self.assertNotEqual(contents(first), contents(second))
            self.assertEqual(contents(merged), contents(first) | contents(second))
        corpus = self.folder / "all/corpus"
        self.assertEqual(len(cases_in(corpus)), len(contents(corpus)))

    def test_a_target_run_by_hand_prints_every_result_and_leaves_an_artifact(self):
        self.env["SHARKCHECK_SOLVERS"] = "recursive,mutant:last-route-wins"
        target = pathlib.Path(f"{self.program}-fuzz/differential-fast")
        done = self.execute([target, "-seed=1", "-runs=100000"], 77)
        self.assertRegex(done.stderr, r"the rules: score .*\nrecursive: .*\nmutant:last-route-wins")
        artifact = next(self.folder.glob("crash-*"))
        self.run_command("replay", artifact, "--solver", "mutant:last-route-wins", status=1)

    def test_a_sanitized_target_starts_at_fixed_addresses(self):
        target = self.write("copy-fuzz/differential-asan",
                            f"#!/bin/sh\ncat /proc/self/personality > {self.folder}/seen\n"
                            f'exec {self.program}-fuzz/differential-asan "$@"\n')
        (self.folder / target).chmod(0o755)
        for other in pathlib.Path(f"{self.program}-fuzz").iterdir():
            if other.name != "differential-asan":
                (self.folder / "copy-fuzz" / other.name).symlink_to(other)
        self.program = shutil.copy(self.program, self.folder / "copy")
        self.run_command("replay", SAMPLE, "--solver", "recursive", "--sanitize")
        fixed = self.execute([*FIXED_ADDRESSES, "cat", "/proc/self/personality"], 0).stdout
        self.assertEqual((self.folder / "seen").read_text(), fixed)

    def test_without_its_targets_it_says_what_is_missing(self):
        alone = shutil.copy(self.program, self.folder / "alone")
        self.assertIn("libclang-rt-dev", self.execute([alone, "fuzz"], 2).stderr)


class Misbehaving(Case):
    program = PLANTED

    def test_each_accident_is_a_finding_that_replays(self):
        for solver, verdict, text in [("crashes", "crash", "signal 11"),
                                      ("exits", "crash", "exit status 0"),
                                      ("hangs", "timeout", "no answer within"),
                                      ("reads-past-end", "crash", "heap-buffer-overflow"),
                                      ("overflows", "crash", "signed integer overflow"),
                                      ("leaks", "crash", "detected memory leaks")]:
            with self.subTest(solver):
                report = self.report("fuzz", "--solver", "recursive", solver, "--out", solver,
                                     "--runs", 20000, "--time-limit", "0.5", "--seed", 1, status=1)
                innocent, wrong = report["results"]
                self.assertEqual((wrong["verdict"], innocent["verdict"]), (verdict, "pass"))
                self.assertIn(text, wrong["findings"][0]["detail"])
                self.paste(wrong["findings"][0])

    def test_a_failed_assertion_of_the_library_shows_the_solvers_frame(self):
        finding = self.finding("fuzz", "--solver", "overruns-vector", "--runs", 20000, "--seed", 1)
        self.assertEqual((finding["kind"], finding["signature"]), ("crash", "SIGABRT"))
        self.assertIn("__n < this->size()", finding["detail"])
        self.assertRegex(finding["detail"], r"It was in:\n.*overrun_vector.*planted.cpp:\d+")

    def test_minimize_prunes_raw_inputs_but_none_that_fails_or_is_the_users(self):
        self.env["PLANTED_ONLY"] = "overflows"
        self.run_command("fuzz", "--solver", "recursive", "--runs", 4000, "--seed", 1, "--out", "c",
                         *NO_CORPUS)
        inputs = self.folder / "c/inputs"
        ours = list(inputs.glob("*/*.bin"))
        alike = [self.write(f"c/inputs/reader/{n:016x}.bin", f"# {n}") for n in range(100, 120)]
        others = [self.write("c/inputs/reader/notes", "# 120"),
                  self.write("c/inputs/reader/00000000000000aa.bin", "# 121")]
        (inputs / "reader/00000000000000bb.bin").symlink_to("00000000000000aa.bin")
        # One position, spelled in several ways, on which only UBSan sees the fault.
        failing = [inputs / f"batch/{length:016x}.bin" for length in range(1, 4)]
        for zeros, file in enumerate(failing):
            file.write_bytes(b"\x81" + bytes(zeros))

        self.run_command("corpus", "minimize", "c")
        self.assertTrue(all((self.folder / file).exists() for file in failing + others))
        self.assertTrue(any(not file.exists() for file in ours))
        moved = list(self.folder.glob("c/.removed/inputs/*/*"))
        self.assertGreaterEqual(len(moved), len(alike) - 3)
        self.assertEqual(len(moved), sum(not (self.folder / file).exists() for file in alike))

    def test_a_raw_artifact_of_any_target_and_build_replays_and_can_be_kept(self):
        for target, solver, status in [("undo-fast", "undoes-wrongly", 77),
                                       ("differential-asan", "reads-past-end", 1),
                                       ("reader-fast", "recursive", 77)]:
            with self.subTest(target):
                self.env.update(SHARKCHECK_SOLVERS=solver, PLANTED_READER=target)
                self.write(f"seeds-{target}/a", "S 1" + " 0 0" * 15)
                self.execute([*FIXED_ADDRESSES, f"{PLANTED}-fuzz/{target}", "-seed=1",
                              "-runs=100000", f"-artifact_prefix={target}-", f"seeds-{target}"],
                             status)
                (artifact,) = self.folder.glob(f"{target}-crash-*")
                artifact = artifact.rename(self.folder / artifact.name[len(target) + 1:])
                self.run_command("replay", artifact, "--solver", solver, status=1)
                self.run_command("corpus", "add", target, artifact)
                self.run_command("replay", target, "--solver", solver, status=1)
                self.env["PLANTED_MENDED"] = "yes"
                self.run_command("replay", artifact, target, "--solver", solver)
                del self.env["PLANTED_MENDED"]

    def test_sanitize_holds_for_solvers_too(self):
        found = self.finding("fuzz", "--solver", "reads-past-end", "--runs", 20000, "--seed", 1)
        case = self.write("bare.pos", found["board"])
        self.run_command("replay", case, "--solver", "reads-past-end")
        self.run_command("replay", case, "--solver", "reads-past-end", "--sanitize", status=1)

    def test_keep_going_outlives_a_crash(self):
        report = self.report("fuzz", "--solver", "crashes", "recursive", "--keep-going",
                             "--runs", 6000, "--seed", 1, status=1)
        crashed, innocent = report["results"]
        self.assertEqual((crashed["verdict"], innocent["verdict"]), ("crash", "pass"))
        self.assertGreater(innocent["boards"], crashed["boards"])
