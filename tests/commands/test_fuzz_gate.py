"""What verify finds that no single call on a stored case shows. It needs the sanitized build."""

import json
import shutil

from harness import PLANTED, ROOT, Case


class Gate(Case):
    program = PLANTED

    def test_a_bad_read_that_changes_no_answer_is_found(self):
        finding = self.finding("verify", "--solver", "peeks", "--cases", 1, "--seed", 1)
        self.assertEqual((finding["kind"], finding["sanitized"], finding["expected"]),
                         ("sanitizer", True, 136))
        self.paste(finding)

    def test_a_counter_that_goes_round_is_found_and_explained(self):
        for bits in (8, 16):
            with self.subTest(bits):
                words = ("verify", "--solver", f"stale-{bits}", "--seed", 1, "--out", bits)
                finding = self.finding(*words)
                self.assertEqual((finding["calls"], finding["intermittent"]), (2**bits + 1, False))
                text = " ".join(self.paste(finding).stdout.split())
                self.assertIn("It keeps state between calls", text)
                file = self.folder / finding["file"]
                record = json.loads(file.with_suffix(".json").read_text())
                self.assertEqual([call.get("times", 1) for call in record["calls"]],
                                 [1, 2**bits - 1, 1])

    def test_a_cache_that_ignores_one_square_is_found(self):
        finding = self.finding("verify", "--solver", "loose-cache", "--cases", 1000, "--seed", 1)
        self.assertEqual((finding["calls"], finding["intermittent"]), (2, False))

    def test_every_stage_runs_its_share(self):
        report = self.report("verify", "--solver", "boards-only", "--cases", 40, "--seed", 1,
                             "--strict")
        cases = {check["name"]: check["cases"] for check in report["checks"]}
        self.assertEqual(cases["sanitized-corpus"], cases["corpus"])
        self.assertEqual((cases["history"], cases["sanitized-volume"], cases["volume"]),
                         (10, 164, 12_960))

    def test_a_harness_with_no_sanitized_build_says_so(self):
        self.program = shutil.copy(PLANTED, self.folder / "alone")
        done = self.run_command("verify", "--solver", "peeks", "--cases", 1, "--shard", "1/128",
                                "--strict", status=3)
        self.assertIn("has no sanitized build", done.stdout)

    def test_format_3_still_fails_after_a_merge(self):
        self.run_command("corpus", "merge", "copy", ROOT / "tests/commands/format-3")
        finding = self.finding("replay", "copy", "--solver", "stale-8")
        self.assertEqual((finding["status"], finding["calls"]), ("still-failing", 257))
