"""A part of the topic `faulty_lines` of scripts/bench, so that accuracy is not lost unseen."""

import sys

from harness import ROOT, SHARKCHECK, Case, nightly

sys.path.append(str(ROOT / "bench"))
from locating.faults import LANGUAGES, one_file, read_fault, read_faults  # noqa: E402
from locating.restyle import restylings  # noqa: E402
from locating.trials import Build  # noqa: E402

# The trace alone puts a faulty line first in each. Add to them; take none away to pass.
FOUND = [
    "c_own_stack/partner-loses-direction",
    "c_struct_game/dead-end-scores-zero",
    "cpp_depth_table/return-after-first-choice",
    "cpp_global_backup/stops-at-gap",
    "java_fish_list/empty-cell-blocks",
    "js_class/last-row-is-a-wall",
    "js_globals/first-fish-twice",
    "js_objects/stops-at-gap",
    "py_deepcopy/turn-not-stored",
    "py_dicts/other-fish-takes-direction",
    "py_queue/directions-shared",
    "py_walls/wrong-step-down-left-and-stops-at-gap",
]
ONE_IN_EACH_LANGUAGE = {name.split("_")[0]: name for name in FOUND}.values()


class FaultyLines(Case):
    def setUp(self):
        super().setUp()
        self.build = Build(SHARKCHECK, self.cache)
        self.faults = {fault.name: fault for fault in read_faults()}

    def label(self, *edits):
        program = self.folder / self.write("p.py", "a = 1\nb = 2\n\n# c\nc = 3\nd = 4\ne = 4\n")
        entry = {"name": "f", "kind": "turn", "board": "",
                 "edits": [dict(zip(("from", "to", "also"), edit)) for edit in edits]}
        return sorted(read_fault(program, entry).lines)

    def test_the_first_suspect_is_at_fault_in_each_language(self):
        self.assert_first_suspects(ONE_IN_EACH_LANGUAGE)

    @nightly
    def test_the_first_suspect_is_at_fault_in_the_rest(self):
        self.assert_first_suspects(name for name in FOUND if name not in ONE_IN_EACH_LANGUAGE)

    def assert_first_suspects(self, names):
        for name in names:
            with self.subTest(name):
                fault = self.faults[name]
                trial = self.build.trace(fault.files, fault.board)
                self.assertTrue(fault.lines.intersection(trial.suspects[:1]), (fault.lines, trial))

    def test_every_blind_fault_applies_to_its_program(self):
        self.assertEqual(len(read_faults(ROOT / "bench/locating/blind")), 40)

    def test_a_right_program_is_not_blamed(self):
        fault = self.faults["py_queue/directions-shared"]
        trial = self.build.trace(one_file("right.py", fault.program.read_text("utf-8")),
                                 fault.board)
        self.assertEqual((trial.is_blamed, trial.suspects, trial.error), (False, [], ""))

    def test_every_edit_applies_in_one_place(self):
        faults = read_faults()
        self.assertEqual(len(faults), len(self.faults), "two versions have the same name")
        self.assertGreaterEqual(len(faults), 120)
        self.assertEqual({fault.language for fault in faults}, {*LANGUAGES.values()})
        for edits, complaint in [([("= 4", "= 5")], "more than once"), ([("z", "")], "missing"),
                                 ([("a = 1", "a"), ("1\nb", "b")], "overlaps"),
                                 ([("# c", "# d")], "changes no code")]:
            with self.assertRaisesRegex(ValueError, f"p/f: .*{complaint}"):
                self.label(*edits)

    def test_the_lines_at_fault_are_those_that_the_edits_touch(self):
        self.assertEqual(self.label(("a = 1\nb = 2", "a = 1\nb = 0")), [2])
        self.assertEqual(self.label(("c = 3\n", "")), [2, 5])
        self.assertEqual(self.label(("c = 3\nd = 4\n", "d = 4\nc = 3\n")), [5, 6])
        self.assertEqual(self.label(("e = 4", "e = 5", ["b = 2"]), ("a = 1\n", "a = 1\nz = 0\n")),
                         [2, 3, 8])

    def test_a_restyled_program_does_the_same_and_keeps_its_labels(self):
        for name, text in [("js_objects/stops-at-gap", "=== null) break;"),
                           ("py_backup/first-fish-not-scored", "[2], 0)")]:
            fault = self.faults[name]
            before = self.build.wrong_output(fault.files, fault.board)
            self.assertEqual(before[0], "wrong-answer")
            for style, files in restylings(fault.files).items():
                with self.subTest(name, style=style):
                    self.assertNotEqual(files, fault.files)
                    self.assertEqual(self.build.wrong_output(files, fault.board), before)
                    line, = (line for lines in files.values() for line in lines
                             if line.number in fault.lines)
                    self.assertIn(text, line.text)
