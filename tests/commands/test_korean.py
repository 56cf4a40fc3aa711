"""The Korean of check, explain and replay, and what must stay English."""

import gettext
import json
import re
import shutil
import subprocess
import unicodedata

from harness import PROGRAMS, ROOT, SAMPLE, Case

HANGUL = "[가-힣]"
ENGLISH = r"\b(?!sharkcheck)[A-Za-z][a-z]+ [a-z]{2,} [a-z]{2,}\b"


def width(line):
    return sum(2 if unicodedata.east_asian_width(letter) in "WF" else 1 for letter in line)


class Catalogue(Case):
    def faults_of(self, catalogue):
        """The messages with no translation, and those whose translation names another value."""
        faults = re.findall(r'(?m)^msgid "(.+)"', subprocess.check_output(
            ["msgattrib", "--untranslated", "--no-wrap", catalogue], text=True))
        subprocess.run(["msgfmt", catalogue, "-o", self.folder / "ko.mo"], check=True)
        with open(self.folder / "ko.mo", "rb") as compiled:
            for key, korean in gettext.GNUTranslations(compiled)._catalog.items():
                english = key[0] if isinstance(key, tuple) else key
                if set(re.findall("{.*?}", korean)) - set(re.findall("{.*?}", english)):
                    faults.append(english)
        return faults

    def test_every_message_of_the_source_has_a_translation(self):
        merged = self.folder / "merged.po"
        self.execute([ROOT / "scripts/catalogue", merged], 0)
        self.assertEqual(self.faults_of(merged), [])
        text = merged.read_text().replace('"통과"', '""').replace('"합계: {total}"', '"{sum}"')
        self.assertEqual(self.faults_of(self.folder / self.write("spoilt.po", text)),
                         ["pass", "Total: {total}"])


class Korean(Case):
    def korean(self, *words, status=0):
        done = self.run_command(*words, "--lang", "ko", status=status)
        self.assertRegex(done.stdout + done.stderr, HANGUL)
        self.assertNotRegex(done.stdout + done.stderr, ENGLISH)
        return done.stdout

    def test_the_variables_choose_in_gettexts_order_with_no_locale_installed(self):
        for settings, is_korean in (("LANG=ko_KR.UTF-8", True), ("LANG=fr_FR", False),
                                    ("LC_MESSAGES=ko_KR LANG=en_US", True),
                                    ("LC_ALL=C LC_MESSAGES=ko_KR", False),
                                    ("LANGUAGE=fr:ko:en LC_ALL=en_US.UTF-8", True),
                                    ("LANGUAGE=en_GB:ko LANG=ko_KR.UTF-8", False)):
            with self.subTest(settings):
                text = self.execute(["env", "-i", *settings.split(), self.program, "explain",
                                     SAMPLE], 0).stdout
                self.assertIn("합계: 33" if is_korean else "Total: 33", text)
        self.env["LANGUAGE"] = "ko"
        self.assertIn("Total: 33", self.run_command("explain", SAMPLE, "--lang=en").stdout)
        self.assertIn("en or ko", self.run_command("explain", "--lang=xx", status=2).stderr)

    def test_no_english_sentence_is_left(self):
        self.assertRegex(self.run_command("explain", SAMPLE).stdout, ENGLISH)
        self.write("bad.in", "1 2 3\n")
        self.write("silent.py", "import sys\nsys.exit(3)\n")
        self.write("trace.txt", self.run_command("explain", SAMPLE, "--trace").stdout.replace(
            "swim 7 ", "swim 8 "))
        for status, *words in ((0, "check", "--help"), (0, "explain", SAMPLE, "--steps"),
                               (0, "explain", "--help"), (2, "explain", "bad.in"),
                               (2, "check", "missing.c"), (2, "check", "a.c", "--time", "soon"),
                               (1, "explain", SAMPLE, "--route", "0,0 0,3"),
                               (1, "explain", SAMPLE, "--against", "trace.txt"),
                               (1, "explain", "--solver", "mutant:memo-omits-shark-cell"),
                               (1, "check", "silent.py", "--verbose"),
                               (0, "check", PROGRAMS / "right.c")):
            with self.subTest(words):
                self.korean(*words, status=status)

    def test_a_second_run_tells_a_stored_finding_in_korean(self):
        shutil.copy(PROGRAMS / "shark.c", self.folder)
        self.run_command("check", "shark.c", status=1)
        self.assertIn("시계 방향", self.korean("check", "shark.c", "--verbose", status=1))

    def test_pictures_line_up_under_wide_titles(self):
        lines = self.korean("explain", SAMPLE).splitlines()
        at = next(at for at, line in enumerate(lines) if "물고기 이동 뒤" in line)
        self.assertEqual(width(lines[at].split("물고기 이동 뒤")[0]), lines[at + 1].rindex("┌"))
        self.assertLessEqual(max(map(width, lines)), 80)

    def test_json_junit_and_stored_files_stay_english(self):
        self.write("a.py", "open('input.txt')\nprint(1)\nprint(1)\n")
        done = self.run_command("check", "a.py", "--lang", "ko", "--json", "--junit", "r.xml",
                                "--html", "r.html", status=1)
        self.assertIn("opens a file", json.loads(done.stdout)["results"][0]["warnings"][0])
        stored = [path.read_text() for path in self.out.rglob("*") if path.is_file()]
        self.assertTrue(any("the same number twice" in text for text in stored))
        for text in (done.stdout, (self.folder / "r.xml").read_text(), *stored):
            self.assertNotRegex(text, HANGUL)
        self.assertIn("같은 수를 두 번", (self.folder / "r.html").read_text())
