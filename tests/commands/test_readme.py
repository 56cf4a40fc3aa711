"""Runs the commands that the READMEs show."""

import re
import shlex

from harness import ROOT, Case

WRAPPER = "scripts/run "


class Readme(Case):
    def setUp(self):
        super().setUp()
        for name in ("examples", "corpus"):
            (self.folder / name).symlink_to(ROOT / name)
        self.env["SHARKCHECK_INVOKED_AS"] = WRAPPER.strip()

    def test_every_command_ends_as_it_says(self):
        text = (ROOT / "README.md").read_text() + (ROOT / "README.ko.md").read_text()
        lines = re.findall(rf"^(?:\$ )?{WRAPPER}(.*)$", text, re.M)
        commands = dict.fromkeys(tuple(shlex.split(line, comments=True)) for line in lines)
        self.assertGreaterEqual(len(commands), 5)
        for words in commands:
            with self.subTest(words):
                line = re.sub(r"--baseline \S+", "", " ".join(words))
                is_wrong = re.search(r"/shark\.| mutant:", line)
                if words[:2] == ("fuzz", "--time"):
                    words = ("fuzz", "--runs", 2000, *words[3:])
                self.run_command(*words, status=1 if is_wrong else 0)

    def test_the_first_failure_shown_is_real(self):
        shown = re.search(rf"^\$ {WRAPPER}(check .*)\n((?:.*\n)*?)```",
                          (ROOT / "README.md").read_text(), re.M)
        board = "".join(re.findall(r"^    ((?:\d+ ){7}\d\n)", shown[2], re.M))
        program = shown[1].split()[1]
        finding = self.finding("replay", self.write("shown.in", board), "--program", program)
        self.assertIn(f"gave {finding['actual']} instead of {finding['expected']}\n", shown[2])
        self.locates = True
        # Shrinking is timed, so the sentence about the shown board needs a run on that board.
        told = self.run_command(*shown[1].split(), status=1).stdout + self.run_command(
            "explain", "shown.in", "--program", program, "--time", 6.4, status=1).stdout
        for part in re.split(r"(?m)^(?:FAIL .*|    \d.*|This patch .*|  …)\n|^(?=Under |\S+:\d+:)",
                             shown[2]):
            self.assertIn(part.strip(), told)
