"""From a failing board to the faulty line and a checked patch."""

import re
from xml.etree import ElementTree

from harness import PROGRAMS, SAMPLE, Case, nightly

# No patch is searched for in a source with this at its end.
TOO_LONG_TO_PATCH = "\n" + " " * 500_000 + "\n"


class Locate(Case):
    locates = True

    def plant(self, example, right, wrong, before="", encoding="utf-8", newline="\n"):
        """Saves a right example with one fault, and gives the fault's line."""
        text = before + (PROGRAMS / example).read_text()
        self.source = self.folder / example
        self.source.write_bytes(
            text.replace(right, wrong, 1).replace("\n", newline).encode(encoding))
        return text[:text.index(right)].count("\n") + 1

    def assert_mended(self, line):
        name, before = self.source.name, self.source.read_bytes()
        finding = self.finding("check", name, "--seed", 1)
        diagnosis = finding["diagnosis"]
        self.assertEqual(self.source.read_bytes(), before)
        self.assertLessEqual(len(diagnosis["suspects"]), 3)
        places = [(suspect["file"], suspect["line"]) for suspect in diagnosis["suspects"]]
        self.assertEqual(places[0], (name, line), diagnosis)
        self.assertIsNotNone(diagnosis["patch"], diagnosis)
        self.execute(["patch", name], 0, input=diagnosis["patch"])
        self.paste(finding, status=0)

    @nightly
    def test_c_with_korean_comments_in_cp949_and_windows_line_ends(self):
        self.assert_mended(self.plant("right.c", "n <= 16", "n < 16", before="// 청소년 상어\n",
                                      encoding="cp949", newline="\r\n"))

    @nightly
    def test_cxx(self):
        self.assert_mended(self.plant("right.cpp", "dfs(Sea sea", "dfs(Sea& sea"))

    @nightly
    def test_java(self):
        self.assert_mended(self.plant("Right.java", "dir = dirBackup.clone()", "dir = dirBackup"))

    @nightly
    def test_javascript_in_utf_16(self):
        self.assert_mended(self.plant("right.js", "(!sea[next]) continue", "(!sea[next]) break",
                                      before="// 상어\n", encoding="utf-16"))

    def test_python_in_the_terminal_junit_and_annotations(self):
        line = self.plant("right.py", "[row[:] for row in grid]", "grid[:]")
        self.env["GITHUB_ACTIONS"] = "true"
        text = self.run_command("check", "right.py", "--seed", 1, "--junit", "report.xml",
                                "--verbose", status=1).stdout
        self.assertRegex(text, re.compile(
            rf"^FAIL right.py.*^right.py:{line}: .*^ +{line} \| saved_grid = grid\[:\]$"
            r".*checked, not proved.*^\+ +saved_grid = .*^What to do next"
            rf".*explain \S+ --steps --program=right.py$.*^::error file=right.py,line={line},",
            re.M | re.S))
        self.assertNotIn("mutant:", text)
        self.execute(["bash", "-c", re.search(r"patch right.py \S+", text)[0]], 0)
        self.assertIn("saved_grid = deepcopy(grid)", self.source.read_text())
        test = ElementTree.parse(self.folder / "report.xml").find(".//testcase")
        self.assertIn(f"right.py:{line}", test.find("failure").text)
        self.assertIn("\n+++ right.py\n", test.find("failure").text)

    def test_explain_follows_a_program_on_any_board(self):
        line = self.plant("right.py", "[row[:] for row in grid]", "grid[:]")
        self.write("right.py", self.source.read_text() + TOO_LONG_TO_PATCH)
        text = self.run_command("explain", SAMPLE, "--program", "right.py", "--steps",
                                status=1).stdout
        self.assertRegex(text, rf"(?s)Line \d+\. Fish 1 .*\nright.py:{line}: .*over 500 kB")

    def test_no_patch_is_searched_for_without_the_time_to_check_one(self):
        self.write("guess.py", "print(137)\n")
        text = self.run_command("explain", SAMPLE, "--program", "guess.py", "--time", 6,
                                status=1).stdout
        self.assertIn("there was no time left to check one", text)

    def test_a_right_answer_is_never_blamed(self):
        # It plays a swim that belongs to no game before it starts.
        self.plant("right.py", "print(dfs(0, 0))",
                   "kept = [row[:] for row in grid], direction[:]\nswim(3, 3)\n"
                   "grid, direction = kept\nprint(dfs(0, 0))")
        text = self.run_command("explain", SAMPLE, "--program", "right.py").stdout
        self.assertEqual(text.strip(), "right.py gave 33, which is right.")

    def test_the_sanitizers_are_asked(self):
        self.write("over.c", '#include <stdio.h>\nint row[4], n;\nint main() {\n'
                             '  scanf("%d", &n);\n  printf("%d", row[4 + n % 2] & 0);\n}\n'
                   + TOO_LONG_TO_PATCH)
        text = self.run_command("explain", SAMPLE, "--program", "over.c", status=1).stdout
        self.assertIn("over.c:5: UBSan says: index 5 out of bounds", text)

    def test_a_line_of_a_header_is_named_and_quoted(self):
        self.write("row.h", "int row[4];\nint at(int n) { return row[n]; }\n")
        self.write("over.c", '#include <stdio.h>\n#include "row.h"\nint n;\nint main() {\n'
                             '  scanf("%d", &n);\n  printf("%d", at(4 + n % 2) & 0);\n}\n'
                   + TOO_LONG_TO_PATCH)
        text = self.run_command("explain", SAMPLE, "--program", "over.c", status=1).stdout
        self.assertRegex(text, r"(?s)\nrow.h:2: UBSan says: index 5 .* 2 \| int at\(int n\)")

    def test_no_line_is_named_when_the_fish_are_not_found(self):
        self.write("guess.py", "print(137)\n")
        diagnosis = self.finding("check", "guess.py")["diagnosis"]
        self.assertEqual((diagnosis["suspects"], diagnosis["patch"]), ([], None))
        self.assertRegex(diagnosis["notes"][0], "not found in its variables.*--against TRACE")
        self.assertRegex(diagnosis["notes"][1], r"^No patch was found among \d+ small edits\.$")

    def test_no_locate_stops_at_the_board(self):
        self.plant("right.py", "print(dfs(0, 0))", "print(dfs(0, 0) + 136)")
        diagnosis = self.finding("check", "right.py", "--no-locate")["diagnosis"]
        self.assertEqual([diagnosis[key] for key in ("suspects", "patch", "notes")], [[], None, []])
        text = self.run_command("check", "right.py", "--no-locate", status=1).stdout
        self.assertIn("All 16 fish together are worth 136", text)
