"""Every form of a report tells the same story, and the terminal's fits a screen."""

import json
import re
import subprocess
import xml.etree.ElementTree as xml

from harness import PROGRAMS, Case

TRIED = r"([\d,]+) full boards?(?: and ([\d,]+) mid-game positions?)? in"


def figures(text):
    return [tuple(int(count.replace(",", "") or 0) for count in found)
            for found in re.findall(TRIED, " ".join(text.split()))]


def rows_on_screen(text):
    return sum(max(1, -(-len(line) // 80)) for line in text.splitlines())


class Reports(Case):
    def setUp(self):
        super().setUp()
        self.env.pop("CI", None)

    def forms(self, *words, status=0):
        self.env.update(GITHUB_ACTIONS="true", GITHUB_STEP_SUMMARY=str(self.folder / "s.md"))
        done = self.run_command(*words, "--junit", "r.xml", "--html", "r.html", status=status)
        page = re.search(r'application/json">(.*?)</script>', (self.folder / "r.html").read_text())
        junit = " ".join(xml.parse(self.folder / "r.xml").getroot().itertext())
        return done.stdout, (self.folder / "s.md").read_text(), junit, json.loads(page[1])

    def test_every_form_gives_the_same_counts_and_headline(self):
        self.write("cases/a.pos", "S 7 0 0 0 0 0 0\n0 0 0 0 3 1 0 0\n" + "0 0 0 0 0 0 0 0\n" * 2)
        self.write("cases/b.in", self.run_command("gen", "--count", 1200, "--seed", 1,
                                                  "--profile", "uniform").stdout)
        words = ("replay", "cases", "--solver", "recursive,iterative")
        terminal, summary, junit, page = self.forms(*words)
        report = self.report(*words)
        self.assertEqual([(r["boards"], r["full_boards"], r["positions"])
                          for r in report["results"]], [(1201, 1200, 1)] * 2)
        for text in (terminal, summary, junit, str(page["results"])):
            self.assertEqual(figures(text), [(1200, 1)] * 2, text)
        for text in (terminal, summary, page["headline"], report["headline"]):
            self.assertIn("No fault found", text.splitlines()[0])

    def test_every_form_counts_a_failed_search_apart_from_its_diagnosis(self):
        words = ("verify", "--solver", "mutant:depth-limit-14", "--seed", 1, "--jobs", 1)
        terminal, summary, junit, page = self.forms(*words, status=1)
        result, = self.report(*words, "--out", "other", status=1)["results"]
        for text in (terminal, summary, junit, str(page["results"])):
            self.assertEqual(set(figures(text)), {(result["boards"], 0)}, text)
            self.assertRegex(" ".join(text.split()), r"all \d+ boards of a separate test")

    def test_a_failure_fits_a_screen_and_its_commands_work_in_any_folder(self):
        for words in (("check", PROGRAMS / "shark.c", "--verbose"),
                      ("verify", "--solver", "mutant:depth-limit-14")):
            text = self.run_command(*words, "--seed", 1, status=1).stdout
            shown = text.replace(self.program, "sharkcheck").replace(str(PROGRAMS), ".")
            self.assertLessEqual(rows_on_screen(shown), 40, text)
            self.assertEqual(len(re.findall(r"route +\(0,0\)", text)), 1, text)
            self.assertRegex(text,
                             r"(?s)^FAIL .*\nHow much was tried\n.*\nWhat to do next\n.*--html")
            commands = re.findall(r":\n    (cd .*)", text)
            self.assertEqual([command.split()[4] for command in commands],
                             ["replay", "explain"] + ["replay"] * (words[0] == "verify"))
            for command in commands:
                done = subprocess.run(command, shell=True, cwd=self.tmp, env=self.env, text=True,
                                      capture_output=True)
                self.assertEqual((done.returncode, done.stderr), (1, ""), command)

    def test_many_failures_are_counted_and_a_file_of_many_is_not_offered_to_explain(self):
        boards = self.run_command("gen", "--count", 30, "--seed", 1, "--profile", "full-clear")
        text = self.run_command("replay", self.write("many.in", boards.stdout), "--solver",
                                "mutant:depth-limit-10", status=1).stdout
        self.assertEqual(text.count("FAIL "), 10)
        self.assertIn("And 20 more failures", text)
        self.assertNotIn(" explain many.in", text)

    def test_a_command_for_a_reader_of_ci_names_no_folder_of_the_runner(self):
        self.env["CI"] = "true"
        report = self.report("verify", "--solver", "mutant:greedy", status=1)
        self.assertEqual(report["next"][0]["command"],
                         report["results"][0]["findings"][0]["reproduce"])

    def test_the_mutants_table_fits_80_columns_with_the_rarest_first(self):
        text = self.run_command("mutants", "greedy", "stops-at-double-gap",
                                "--seed", 1).stdout
        self.assertLessEqual(max(map(len, text.splitlines())), 80)
        self.assertLess(text.index("stops-at-double-gap"), text.index("greedy"))
