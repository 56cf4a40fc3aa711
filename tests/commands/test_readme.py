"""Runs the commands that the READMEs show."""

import re
import shlex

from harness import COUNTED, ROOT, Case, nightly

WRAPPER = "scripts/run "
# What stands for a command's usual seconds of search.
SHORTENING = {"check": COUNTED, "verify": ("--cases", 20, "--shard", "1/128")}


class Readme(Case):
    def setUp(self):
        super().setUp()
        for name in ("examples", "corpus"):
            (self.folder / name).symlink_to(ROOT / name)
        self.env["SHARKCHECK_INVOKED_AS"] = WRAPPER.strip()

    def test_every_command_ends_as_it_says(self):
        self.run_every_command(SHORTENING)

    @nightly
    def test_every_command_ends_so_at_its_full_length(self):
        self.run_every_command({})

    def run_every_command(self, added):
        text = (ROOT / "README.md").read_text() + (ROOT / "README.ko.md").read_text()
        lines = re.findall(rf"^{WRAPPER}(.*)$", text, re.M)
        commands = dict.fromkeys(tuple(shlex.split(line, comments=True)) for line in lines)
        self.assertGreaterEqual(len(commands), 5)
        for words in commands:
            with self.subTest(words):
                line = re.sub(r"--baseline \S+", "", " ".join(words))
                is_wrong = re.search(r"/shark\.| mutant:", line)
                if words[:2] == ("fuzz", "--time"):
                    words = ("fuzz", "--runs", 2000, *words[3:])
                self.run_command(*words, *added.get(words[0], ()), status=1 if is_wrong else 0)

    def test_the_failure_shown_is_real(self):
        self.assert_failure_is_real("README.md")

    @nightly
    def test_the_failure_shown_in_korean_is_real(self):
        self.assert_failure_is_real("README.ko.md")

    def assert_failure_is_real(self, readme):
        self.locates = True
        command, verdict, rest = re.search(rf"^\$ {WRAPPER}(check .*)\n(.*\n)((?:.*\n)*?)```",
                                           (ROOT / readme).read_text(), re.M).groups()
        board = "".join(re.findall(r"^    ((?:\d+ ){7}\d\n)", rest, re.M))
        program, language = command.split()[1], "ko" if "--lang ko" in command else "en"
        # Shrinking is timed, so the sentences about the shown board need a run on that board.
        shown = self.write("shown.in", board)
        told = self.run_command("replay", shown, "--program", program, "--lang", language,
                                status=1).stdout
        self.assertIn(verdict, told)
        told = self.run_command(*command.split(), status=1).stdout
        told += self.run_command("explain", shown, "--program", program, "--lang", language,
                                 status=1).stdout
        # How many boards a patch was checked on depends on the machine.
        lines = [line for line in rest.splitlines()
                 if not re.match(r"$|    \d.* \d+ \d+ \d$|  …|.*\d,\d{3}", line)]
        self.assertGreater(len(lines), 5)
        self.assertEqual([line for line in lines if line not in told.splitlines()], [], told)
