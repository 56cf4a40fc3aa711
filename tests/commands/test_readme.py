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
        self.assertIn(f"expected  {finding['expected']}\n  actual    {finding['actual']}\n",
                      shown[2])
        told = self.run_command("explain", "shown.in", "--program", program, status=1).stdout
        suspect, patch = re.search(r"…\n(.*)  …\n.*?(@@.*)", shown[2], re.S).groups()
        for part in suspect.split("\n\n"):
            self.assertIn(part, told)
        self.assertIn(patch, told)
