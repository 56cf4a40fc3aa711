"""What a student reads: one screen, and hints."""

import json
import shutil

from harness import PROGRAMS, Case, nightly

CRASH = "def look(row):\n    return row[5]\n\n\ndef play():\n    return look([])\n\n\nplay()\n"


class Student(Case):
    locates = True

    def example(self, name):
        shutil.copy(PROGRAMS / name, self.folder)
        return name

    def forms(self, name, hint):
        """The terminal's text, and every form of the report as one text."""
        self.env.update(GITHUB_ACTIONS="true", GITHUB_STEP_SUMMARY=str(self.folder / "s.md"))
        text = self.run_command("check", name, "--seed", 1, "--hint", hint, "--junit", "r.xml",
                                "--html", "r.html", status=1).stdout
        page = (self.folder / "r.html").read_text().split('application/json">')[1]
        files = [(self.folder / file).read_text() for file in ("s.md", "r.xml")]
        return text, " ".join(" ".join([text, page.split("</script>")[0], *files]).split())

    def test_a_failure_with_a_picture_and_a_patch_fits_32_lines(self):
        text = self.run_command("check", self.example("shark.c"), "--seed", 1, status=1).stdout
        self.assertLessEqual(len(text.splitlines()), 32, text)
        self.assertRegex(text, r"(?s)^FAIL shark.c: gave .*fish turn clockwise.*the rules +its .*"
                               r"\nshark.c:\d+: .*\n\+ .*\n    [^\n]*patch shark.c \S+\n$")
        self.assertNotRegex(text, "separate test|How much was tried")

    def test_each_hint_adds_one_thing_and_none_has_the_patch(self):
        self.assert_each_adds_one_thing(1, 2, 4)

    @nightly
    def test_the_third_hint_too(self):
        self.assert_each_adds_one_thing(3)

    def assert_each_adds_one_thing(self, *hints):
        name = self.example("shark.cpp")
        parts = ["instead of 136", "before it records the score", "function `dfs`",
                 "if (eaten == 16) return;"]
        for hint in hints:
            with self.subTest(hint):
                text, forms = self.forms(name, hint)
                self.assertIn(parts[hint - 1], " ".join(text.split()))
                self.assertIn(f"with --hint {hint + 1}" if hint < 4 else "without --hint", text)
                for later in parts[hint:]:
                    self.assertNotIn(later, forms)
                self.assertEqual('"observed":{"line":47,"name":"score","value":"136"}' in forms,
                                 hint == 4)
                if hint < 4:
                    self.assertNotRegex(forms, r"(?i)line[ =]\d|cpp:\d")
                self.assertNotRegex(forms, r"@@ -|patch is|\.patch")
                self.assertFalse((self.out / "patches").exists())

    def test_a_hint_holds_for_several_programs_and_in_json(self):
        names = self.example("shark.c"), self.write("crash.py", CRASH)
        text = self.run_command("check", *names, "--hint", 2, "--verbose", status=1).stdout
        self.assertRegex(text, r"(?s)FAIL shark.c:.*the rules +its .*FAIL crash.py")
        for told in (text, json.dumps(self.report("check", *names, "--hint", 2, status=1))):
            self.assertNotRegex(told, r"(?i)line \d|\.c:\d|in look")

    def test_a_hint_withholds_the_line_that_a_sanitizer_names(self):
        source = (PROGRAMS / "right.c").read_text() + (
            "__attribute__((constructor)) static void spoil(void) {\n"
            "  volatile int large = 2147483647; large = large + 1; }\n")
        finding = self.finding("check", self.write("a.c", source), "--sanitize", "--hint", 1,
                               "--profile", "uniform")
        self.assertEqual(finding["kind"], "sanitizer")
        self.assertNotRegex(json.dumps(finding), r"\.c:\d|spoil")

    def test_a_hint_that_cannot_be_given_is_refused(self):
        for words, cause in ((("--hint", 5), "1, 2, 3 or 4"),
                             (("--hint", 2, "--no-locate"), "only with --hint 1")):
            done = self.run_command("check", self.example("shark.c"), *words, status=2)
            self.assertIn(cause, done.stderr)

    def test_a_traceback_keeps_its_end_and_a_long_line_is_cut_between_characters(self):
        name = self.write("a.py", CRASH.replace("return row[5]", "raise ValueError('상어' * 70)"))
        text = self.run_command("check", name, "--no-locate", status=1).stdout
        self.assertRegex(text, r"Traceback.*\n.*more lines.*\n.*\n  \| ValueError: [상어]+\.\.\.\n")

    def test_an_answer_printed_twice_and_endless_output_are_named(self):
        for source, words in (("print(7)\nprint(7)\n", "the same number twice"),
                              ("while True: print('y' * 9999)\n", "still printing")):
            name = self.write("a.py", source)
            finding = self.finding("check", name, "--no-locate", "--out", words)
            self.assertIn(words, finding["detail"])

    def test_a_compiler_quotes_utf16_as_text_and_a_function_of_windows_is_named(self):
        source = "#include <windows.h>\r\nint main() { Sleep(1); /* 상어 */ }\r\n"
        (self.folder / "a.cpp").write_bytes(source.encode("utf-16"))
        text = self.run_command("check", "a.cpp", status=2).stdout
        self.assertIn("2 | int main() { Sleep(1); /* 상어 */ }\n", text)
        self.assertIn("Only Windows has Sleep.", text)
