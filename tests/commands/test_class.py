"""check, on several programs: the table, the marks, the CSV and the feedback pages."""

import csv
import io
import json
import re
import unicodedata

from harness import PROGRAMS, SAMPLE, Case

RIGHT = (PROGRAMS / "right.c").read_text()
CLOCKWISE = (PROGRAMS / "shark.c").read_text()
BOARDS = 529


def width(text):
    return sum(1 + (unicodedata.east_asian_width(letter) == "W") for letter in text)


class Class(Case):
    def rows(self, name="m.csv"):
        text = (self.folder / name).read_bytes().decode()
        self.assertEqual((text[0], text.count("\n")), ("\ufeff", text.count("\r\n")))
        return {row["program"]: row for row in csv.DictReader(io.StringIO(text[1:]))}

    def page(self, name):
        return (self.folder / name).read_text().split('application/json">')[1].split("</script>")[0]

    def test_the_table_leads_and_the_marks_depend_on_nothing_else(self):
        names = [self.write(*one) for one in (
            ("right.c", RIGHT), ("김상어.c", CLOCKWISE), ('=1+1,"a".c', CLOCKWISE + "\n"),
            ("broken.c", "oops"), ("crash.c", "int main(void) { return 3; }"))]
        lines = self.run_command("check", *names, "--csv", "m.csv", status=2).stdout.splitlines()
        self.assertEqual([line.split()[:2] for line in lines[:6]], [
            ["program", "verdict"], ["right.c", "pass"], ["김상어.c", "wrong-answer"],
            [names[2], "wrong-answer"], ["broken.c", "build-error"], ["crash.c", "crash"]])
        self.assertEqual(len({width(re.match(r"\S+ +", line)[0]) for line in lines[:6]}), 1)
        self.assertIn("These 2 answer like a solver whose fish turn clockwise:", lines)
        self.assertRegex("\n".join(lines), "warning: broken.c: .*error")
        self.assertLessEqual(len(lines), 20, lines)

        first = self.rows()
        self.assertEqual([first["right.c"][key] for key in ("score", "boards")], [str(BOARDS)] * 2)
        self.assertEqual([first["crash.c"][key] for key in ("score", "stopped")], ["0", "yes"])
        for name in (names[1], "'" + names[2]):
            self.assertEqual((first[name]["group"], first[name]["stopped"]),
                             ("turns-clockwise", "no"))
            self.assertIn(int(first[name]["score"]), range(1, BOARDS))
        # Now the folder has findings.
        self.run_command("check", *reversed(names), "--csv", "m.csv", "--jobs", 1, status=2)
        self.assertEqual(self.rows(), first)
        self.run_command("check", names[1], "--csv", "m.csv", "--out", "other", status=1)
        self.assertEqual(self.rows(), {names[1]: first[names[1]]})

    def test_a_program_is_stopped_at_its_third_flood(self):
        floods = "head -c 5000 /dev/zero | tr '\\0' y"
        result = self.report("check", "--command", floods, "--csv", "m.csv", "--output-limit", "1K",
                             status=1)["results"][0]
        self.assertEqual((result["boards"], result["score"]),
                         (3, {"right": 0, "boards": BOARDS, "stopped": True}))

    def test_a_stored_finding_fails_its_own_program_and_no_other(self):
        board = self.run_command("gen", "--profile", "uniform", "--seed", 5).stdout
        self.write("rare.in", board)
        source = (f"import io, sys\ntext = sys.stdin.read()\nif text.split() == {board.split()}:\n"
                  "    sys.exit(print(0))\nsys.stdin = io.StringIO(text)\n"
                  + (PROGRAMS / "right.py").read_text())
        names = self.write("a.py", source), self.write("b.py", source + "# Another's.\n")
        self.run_command("check", names[0], "--corpus", "rare.in", status=1)
        results = self.report("check", *names, status=1)["results"]
        self.assertEqual([(result["verdict"], result["score"]["right"]) for result in results],
                         [("wrong-answer", BOARDS), ("pass", BOARDS)])

    def test_a_time_that_is_too_short_gives_no_mark_and_says_what_would_do(self):
        slow = [f"--command=sleep {pause}; {self.program} solve" for pause in (0.1, 0.2)]
        report = self.report("check", *slow, "--time", 0.5, "--jobs", 1, status=3)
        self.assertEqual([result.get("score") for result in report["results"]], [None, None])
        self.assertRegex(report["warnings"][0], r"--time \d+ would do")

    def test_each_page_is_one_students_own_and_keeps_to_the_hint(self):
        self.locates = True
        self.write("c/kim/main.c", CLOCKWISE)
        self.write("c/lee/main.c", RIGHT)
        self.write("c/park.txt", "")
        self.run_command("check", "c", "--feedback", "f", "--hint", 2, status=1)
        kim, lee = self.page("f/c/kim/main.c.html"), self.page("f/c/lee/main.c.html")
        self.assertIn("fish turn clockwise", kim)
        self.assertIn("--hint 3", kim)
        self.assertNotRegex(kim, r"lee/|park|@@ -|#include|" + re.escape(str(self.folder)))
        self.assertNotRegex(lee, "kim/|park|fish turn clockwise")

    def test_a_persons_file_is_never_replaced(self):
        words = ("check", self.write("a.c", RIGHT), "--csv", "m.csv", "--feedback", "f")
        self.run_command(*words)
        self.run_command(*words)
        marks = (self.folder / "m.csv").read_bytes()
        for name, edited in (("m.csv", marks.replace(b"pass,529", b"pass,500")),
                             ("f/a.c.html", b"<p>Well done!</p>")):
            (self.folder / name).write_bytes(edited)
            self.assertIn(name, self.run_command(*words, status=2).stderr)
            self.assertEqual((self.folder / name).read_bytes(), edited)
            (self.folder / name).unlink()
        self.run_command("check", "a.c", "--feedback", "a.c", status=2)

    def test_a_baseline_excuses_a_failure_and_leaves_the_score(self):
        for name, source in (("a.c", CLOCKWISE), ("b.c", RIGHT)):
            self.write(name, source)
            self.write("old/" + name, source)
        results = self.report("check", "a.c", "b.c", "--baseline", "old", "--corpus",
                              SAMPLE)["results"]
        self.assertEqual([result["score"]["right"] == BOARDS for result in results], [False, True])

    def test_search_gives_each_its_time_and_no_score(self):
        names = self.write("a.c", RIGHT), self.write("b.c", CLOCKWISE)
        report = self.report("check", *names, "--search", status=1)
        self.assertEqual([result["verdict"] for result in report["results"]],
                         ["pass", "wrong-answer"])
        self.assertNotIn('"score":', json.dumps(report))
