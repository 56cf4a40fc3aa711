"""Programs that need a build command, and failures that must not become findings."""

import shlex

from harness import PROGRAMS, SAMPLE, Case

BUILD = "echo >>builds; cc main.c fish.c -o sol"


class Languages(Case):
    def write_two_files(self, example):
        self.write("fish.c", (PROGRAMS / example).read_text().replace("main(", "solve("))
        self.write("main.c", "int solve(void);\nint main(void) { return solve(); }\n")

    def test_a_build_command_runs_once_before_a_command_or_an_executable(self):
        self.write_two_files("right.c")
        for subject in ("--command=./sol", "--program=sol"):
            self.run_command("replay", SAMPLE, "--build", BUILD, subject, "--strict")
            (self.folder / "sol").unlink()
        self.assertEqual((self.folder / "builds").read_text(), "\n\n")

    def test_the_printed_command_builds_again_and_sh_can_read_it(self):
        self.write_two_files("shark.c")
        finding = self.finding("check", "--build", BUILD + "\ntrue", "--command", "./sol")
        self.assertEqual((self.folder / "builds").read_text(), "\n")
        (self.folder / "sol").unlink()
        self.execute(["sh", "-c", finding["reproduce"]], 1)
        self.write_two_files("right.c")
        self.execute(["sh", "-c", finding["reproduce"]], 0)

    def test_a_failed_build_command_shows_its_error(self):
        done = self.run_command("check", "--build", "echo 'error: oh' >&2; false",
                                "--command", "echo 33", status=2)
        self.assertIn("error: oh", done.stderr)

    def test_an_answer_among_debug_prints_is_not_called_wrong(self):
        for output, verdict in (("33; echo fish 1 2", "extra-output"),
                                ("fish 33; echo 2", "wrong-answer")):
            report = self.report("replay", SAMPLE, "--ignore-debug", "--command", "echo " + output,
                                 status=1)
            self.assertEqual(report["results"][0]["verdict"], verdict)

    def test_a_warm_program_that_prints_after_its_answer_is_not_called_wrong(self):
        self.write("a.c", (PROGRAMS / "right.c").read_text().replace('"%d\\n"', '"%d\\nstep 200"'))
        finding = self.finding("check", "a.c", "--ignore-debug")
        self.assertEqual(finding["verdict"], "extra-output")

    def test_a_runtime_that_cannot_start_is_status_3_and_no_finding(self):
        command = "ulimit -v 2000000; java -Xmx1040m -version"
        done = self.run_command("check", "--command", command, status=3)
        self.assertIn("the JVM", done.stdout + done.stderr)
        self.assertEqual(list(self.out.glob("findings/*")), [])

    def test_a_missing_module_is_status_2_and_no_finding(self):
        self.write("a.py", "from no_such_frames import DataFrame\n")
        for words in (["check", "a.py"], ["replay", SAMPLE, "--program", "a.py"]):
            done = self.run_command(*words, status=2)
            self.assertIn("not installed", done.stdout + done.stderr, shlex.join(words))
        self.assertEqual(list(self.out.glob("findings/*")), [])
