"""No command destroys a file that it did not write."""

import os
import shutil
from pathlib import Path

from harness import COUNTED, PROGRAMS, ROOT, SAMPLE, Case, cases_in

BOARD = Path(SAMPLE).read_text()
MINE = "my own notes\n"
CHECK = ("check", "--build", "touch ran", "--command", "echo 33")
REPLAY = ("replay", SAMPLE, "--solver", "recursive")
VERIFY = ("verify", "--solver", "mutant:first-fish-twice", "--jobs", 1)
DISTILL = ("corpus", "distill", "d", "--boards", 1)
# Each takes a report's name next.
REPORTERS = [(*words, option) for words in (CHECK, REPLAY, VERIFY, ("fuzz", "--runs", 1))
             for option in ("--html", "--junit")]
REPORTERS += [("explain", SAMPLE, "--html"), ("mutants", "greedy", "--html"),
              ("coverage", "--solver", "recursive", "--lcov")]
# What llvm-cov gives the owner of a solver.
OWN_EXPORT = "SF:own.cpp\nFN:1,_Z5solveRKN10sharkcheck5BoardE\nDA:1,1\nend_of_record\n"
# A file of the user's, its content, and a command that would write there.
IN_THE_WAY = [
    *(("mine", MINE, (*words, "mine")) for words in REPORTERS),
    ("a.html", "<!DOCTYPE html>\n<title>sharkcheck</title>\n", (*REPLAY, "--html", "a.html")),
    ("a.xml", '<?xml version="1.0"?>\n<testsuite name="mine"/>\n', (*REPLAY, "--junit", "a.xml")),
    ("a.xml", '<?xml version="1.0"?>\n<testsuite name="sharkcheck.fuzz"/><testsuite name="mine"/>',
     (*REPLAY, "--junit", "a.xml")),
    *(("sharkcheck-out/coverage.info", text, ("coverage", "--solver", "recursive"))
      for text in (OWN_EXPORT, f"TN:sharkcheck\n{OWN_EXPORT}TN:\n{OWN_EXPORT}")),
    ("mine", MINE, (*CHECK, "--out", "mine")),
    *(("campaign.json", text, (*words, "--out", "."))
      for text in (MINE, '{"name": "spring sale"}', '{"format": 1, "runs": []}')
      for words in (CHECK, VERIFY, ("fuzz", "--runs", 1))),
    ("m/campaign.json", "{}", ("corpus", "merge", "m", ROOT / "tests/commands/format-1")),
    ("m/inputs/undo/007dd3051f25c55f.bin", MINE,
     ("corpus", "merge", "m", ROOT / "tests/commands/format-1")),
    ("p/test/sample-4.in", MINE, ("corpus", "export", "p", "--format", "oj")),
    ("p/data/sample/sample-2.ans", "1\n", ("corpus", "export", "p")),
    ("d/distilled-notes.txt", MINE, DISTILL),
    ("d/distilled-old/distilled-001.in", BOARD, DISTILL),
    ("d/distilled-001.in", "# mine\n" + BOARD, DISTILL),
]


class Files(Case):
    def snapshot(self):
        return {path: os.readlink(path) if path.is_symlink() else path.read_bytes()
                for path in self.folder.rglob("*") if path.is_symlink() or path.is_file()}

    def assert_refused(self, name, *words):
        before = self.snapshot()
        self.assertIn(name, self.run_command(*words, status=2).stderr)
        self.assertEqual(self.snapshot(), before)

    def test_a_file_in_the_way_is_named_and_nothing_is_written_or_run(self):
        for name, content, words in IN_THE_WAY:
            with self.subTest(name=name, content=content, words=words):
                shutil.rmtree(self.folder)
                self.assert_refused(self.write(name, content), *words)

    def test_an_output_is_no_input_under_any_spelling(self):
        # An empty file could be replaced, were it no input.
        self.write("src/a.c", "")
        (self.folder / "link").symlink_to("src/a.c")
        (self.folder / "alias").symlink_to("src")
        (self.folder / "dangling").symlink_to("r.html")
        os.link(self.folder / "src/a.c", self.folder / "hard")
        for name in ("src/a.c", "./src/../src/a.c", "missing/../link", "link", "alias/a.c", "hard"):
            with self.subTest(name):
                self.assert_refused(name, "check", "src/a.c", "--html", name)
        for name, *words in (("src/a.c", "check", "alias", "--junit", "src/a.c"),
                             ("src/b.in", "replay", "src", "--junit", "src/b.in"),
                             ("link", *REPLAY, "--program", "src/a.c", "--html", "link"),
                             ("dangling", *REPLAY, "--html", "r.html", "--junit", "dangling"),
                             ("o/campaign.json", *VERIFY, "--out=o", "--junit=o/campaign.json"),
                             ("src", *REPLAY, "--html", "src"),
                             ("alias/p", "corpus", "export", "alias/p", SAMPLE, "src")):
            with self.subTest(words):
                self.assert_refused(name, *words)

    def test_a_refusal_still_fails_the_other_report(self):
        self.run_command(*REPLAY, "--junit", "r.xml")
        self.run_command(*REPLAY, "--junit", "r.xml", "--html", self.write("mine", MINE), status=2)
        self.assertIn('errors="1"', (self.folder / "r.xml").read_text())
        self.assertEqual((self.folder / "mine").read_text(), MINE)

    def test_reports_empty_files_and_streams_may_be_written(self):
        self.write("c/a.in", BOARD)
        report = self.folder / self.write("c/report", "")
        (self.folder / "link").symlink_to(report)
        for option, opening in (("--junit", "<?xml"), ("--html", "<!DOC"), ("--junit", "<?xml")):
            self.run_command("replay", "c", option, "link")
            self.assertEqual(report.read_text()[:5], opening)
        done = self.run_command(*REPLAY, "--html", "/dev/stdout", "--junit", "/dev/stdout")
        self.assertRegex(done.stdout, r"(?s)<!DOCTYPE html>.*<testsuite ")

    def test_a_run_leaves_a_strangers_files_in_its_folder_alone(self):
        for name in ("notes", ".lock", "corpus/1.txt", "findings/notes.md", "pending/1",
                     "patches/a.patch", "inputs/reader/a", ".damaged/campaign.json"):
            self.write(name, MINE)
        before = self.snapshot()
        self.write("campaign.json", '{\n  "format": 1,\n  "ru\0\0')
        self.run_command(*VERIFY, "--out", ".", status=1)
        self.assertLessEqual(before.items(), self.snapshot().items())
        self.assertIn('"ru\0', (self.folder / ".damaged/campaign-2.json").read_text())

    def test_a_damaged_case_of_the_users_is_not_taken_for_a_working_file(self):
        shutil.copytree(ROOT / "tests/commands/format-1", self.folder / "old")
        self.write("old/corpus/1.in", MINE)
        self.assert_refused("1.in", *VERIFY, "--corpus", "old")

    def test_an_edited_finding_keeps_its_edit_when_it_is_saved_again(self):
        case = self.folder / self.finding(*VERIFY)["file"]
        edited = "# look at fish 3\n" + case.read_text()
        case.write_text(edited)
        self.run_command(*VERIFY, status=1)
        self.run_command("corpus", "merge", self.out, ROOT / "corpus/samples")
        self.assertEqual(case.read_text(), edited)

    def test_merging_keeps_two_findings_of_one_name(self):
        findings = sorted((ROOT / "tests/commands/format-1/findings").glob("*.in"))
        for folder, case in zip("ab", findings):
            for file in case.parent.glob(case.stem + ".*"):
                self.write(f"{folder}/findings/bug{file.suffix}", file.read_text())
        for _ in range(2):
            self.run_command("corpus", "merge", "a", "b")
            self.assertCountEqual([case.read_text() for case in cases_in(self.folder / "a")],
                                  [case.read_text() for case in findings])

    def test_promoting_a_case_deletes_only_our_own_copy(self):
        self.run_command("corpus", "add", "ours", SAMPLE)
        self.write("theirs/mine.in", BOARD)
        for folder, left in (("ours", 1), ("theirs", 2)):
            self.run_command("corpus", "add", folder, SAMPLE, "--regression")
            self.assertEqual(len(cases_in(self.folder / folder)), left)

    def test_minimize_moves_the_users_cases_aside_and_leaves_what_it_did_not_read(self):
        self.write("m/a.in", BOARD)
        for comment in ("# first\n", "# second\n"):
            for name, text in (("in", comment + BOARD), ("ans", "33\n"), ("out", MINE)):
                self.write("m/b." + name, text)
            self.assertIn("m/.removed", self.run_command("corpus", "minimize", "m").stderr)
        self.assertEqual({str(path.relative_to(self.folder / "m")): content.decode()
                          for path, content in self.snapshot().items()},
                         {"a.in": BOARD, "b.out": MINE,
                          ".removed/b.in": "# first\n" + BOARD, ".removed/b.ans": "33\n",
                          ".removed/b-2.in": "# second\n" + BOARD, ".removed/b-2.ans": "33\n"})

    def test_minimize_does_not_take_a_link_for_a_second_copy(self):
        self.run_command("corpus", "add", "m/real", SAMPLE)
        (self.folder / "m/alias").symlink_to("real")
        before = self.snapshot()
        self.run_command("corpus", "minimize", "m")
        self.assertEqual(self.snapshot(), before)

    def test_export_can_be_repeated(self):
        for _ in range(2):
            self.run_command("corpus", "export", "p", ROOT / "corpus/samples")
        self.assertEqual(len(cases_in(self.folder / "p")), 4)

    def test_old_files_are_not_swept_away_for_their_names(self):
        self.env.update(TMPDIR=str(self.folder), SHARKCHECK_CACHE=str(self.folder))
        names = ["sharkcheck-scratch-1/notes", "sharkcheck-scratch-notes.txt",
                 "sharkcheck-build-4-cores/notes", ".sharkcheck-partial-1/notes"]
        for name in names:
            self.write(name, MINE)
            os.utime(self.folder / name.split("/")[0], (0, 0))
        self.run_command("check", PROGRAMS / "right.c", *COUNTED)
        self.assertEqual([name for name in names if not (self.folder / name).exists()], [])

    def test_a_nightly_shard_clears_no_file_of_the_users(self):
        self.env["SHARKCHECK_NIGHTLY"] = "."
        self.write("shards/1/out/notes", MINE)
        before = self.snapshot()
        done = self.execute([ROOT / "scripts/nightly", "shard", "1/1", "1s"], 3)
        self.assertIn("shards/1/out/notes", done.stderr)
        self.assertEqual(self.snapshot(), before)
