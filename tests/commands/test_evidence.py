"""A pass is earned by what ran, and evidence against a program is never dropped."""

import json
import os
import resource
import shutil
import signal
import xml.etree.ElementTree as xml

from harness import COUNTED, PROGRAMS, ROOT, SAMPLE, Case, nightly

RIGHT = (PROGRAMS / "right.c").read_text()
PRINT = 'printf("%d\\n", dfs(0));'
HOG = "volatile char* p = malloc(1 << 26); for (int i = 0; i < 1 << 26; i += 999) p[i] = 1;"


def program(before_printing):
    """The right C program, with these statements between finding the answer `n` and printing it."""
    assert PRINT in RIGHT
    return ("#include <signal.h>\n#include <stdlib.h>\n#include <sys/random.h>\n"
            "#include <sys/stat.h>\n#include <time.h>\n#include <unistd.h>\n"
            + RIGHT.replace(PRINT, f'int n = dfs(0); {before_printing} printf("%d\\n", n);'))


def flaky(action):
    return program(f"unsigned r; getrandom(&r, sizeof r, 0); if (r % 500 == 0) {action};")


def counting(case, third_run=":"):
    """The words for a right command that adds a byte to the file `runs` each time."""
    runs = case.folder / case.write("runs", "")
    case.write("a.sh", f"echo >> {runs}\n"
                       f"if [ $(wc -c < {runs}) = 3 ]; then {third_run}; fi\n"
                       f"exec {case.program} solve\n")
    return "--command", "sh a.sh", "--jobs", 1


class Programs(Case):
    def check(self, *words, status=1):
        return self.report("check", *words, "--seed", 1, status=status)["results"][0]

    def assert_fails_until_it_changes(self, action):
        name = self.write("a.c", flaky(action))
        (finding,) = self.check(name, "--time", 60)["findings"]
        self.assertTrue(finding["intermittent"])
        self.paste(finding)
        result = self.check(name)
        self.assertEqual((result["findings"][0]["status"], result["fixed"]), ("still-failing", []))
        self.write(name, RIGHT)
        self.paste(finding, status=0)

    def test_a_flaky_program_is_not_passed_and_not_fixed_until_it_changes(self):
        self.assert_fails_until_it_changes("n--")

    def test_nor_is_one_that_aborts_now_and_then(self):
        self.assert_fails_until_it_changes("abort()")

    @nightly
    def test_nor_is_one_that_hangs_now_and_then(self):
        self.assert_fails_until_it_changes("for (;;)")

    def test_a_failure_that_is_seen_once_is_not_called_steady(self):
        for name, action in (("aborts", "kill -ABRT $$"), ("lies", "echo 1; exit"),
                             ("dozes", "while :; do :; done")):
            with self.subTest(name):
                (finding,) = self.check(*counting(self, action), "--out", name)["findings"]
                self.assertTrue(finding["intermittent"])

    def intermittent(self, source, *words, **fields):
        """A finding of a.c, whose record is changed to say that it comes and goes."""
        (finding,) = self.check(self.write("a.c", source), *words)["findings"]
        record = (self.folder / finding["file"]).with_suffix(".json")
        record.write_text(json.dumps({**json.loads(record.read_text()), "intermittent": True,
                                      **fields}))
        return finding

    def test_a_mended_hang_is_given_its_whole_time(self):
        finding = self.intermittent(program("n++;"), "--time-limit", 0.2, kind="timeout", one_in=5)
        self.write("a.c", program("for (long start = clock(); clock() < start + 25000;);"))
        self.assertRegex(self.paste(finding, status=0).stdout, "fixed|now pass")

    def test_a_flaky_finding_is_not_fixed_by_another_flaky_failure(self):
        finding = self.intermittent(program("n++;"), one_in=2000)
        self.write("a.c", flaky("abort()"))
        self.paste(finding)

    def test_a_program_at_the_edge_of_one_limit_is_not_failed_under_another(self):
        finding = self.intermittent(program(HOG), "--memory-limit", 20, one_in=2)
        result, = self.report("replay", finding["file"], ROOT / "corpus/samples", "--program",
                              "a.c", "--memory-limit", 200, status=3)["results"]
        self.assertEqual((result["verdict"], result["fixed"]), ("incomplete", []))

    def test_a_change_in_any_file_of_a_program_is_a_change(self):
        spoilt = ("import builtins\nfrom my.spoils import more\n"
                  "print = lambda n: builtins.print(n + more)\n")
        self.write("a.py", spoilt + (PROGRAMS / "right.py").read_text())
        self.write("a.c", "#include <spoils.h>\n" + program("n += more;"))
        for words, file, line in ((("a.py",), "my/spoils.py", "more = {}"),
                                  (("a.c", f"--flags=-I {self.folder}/my"), "my/spoils.h",
                                   "int more = {};")):
            with self.subTest(file):
                self.write(file, line.format(1))
                (finding,) = self.check(*words, "--out", words[0] + "-out")["findings"]
                self.write(file, line.format(0))
                result, = self.report("replay", finding["file"], "--program", *words)["results"]
                self.assertEqual(result["fixed"], [finding["file"]])

    def test_a_namesake_fixes_nothing(self):
        self.check(self.write("a.c", program("n++;")))
        self.write("other/a.c", RIGHT)
        self.folder /= "other"
        result, = self.report("replay", self.out / "findings", "--program", "a.c")["results"]
        self.assertEqual((result["boards"] > 0, result["fixed"]), (True, []))

    def test_the_same_command_in_another_folder_fixes_nothing(self):
        self.write("a.sh", "echo 1")
        self.write("other/a.sh", f"exec {self.program} solve")
        self.check("--command", "sh a.sh")
        self.folder /= "other"
        result, = self.report("replay", self.out / "findings", "--command", "sh a.sh")["results"]
        self.assertEqual((result["boards"] > 0, result["fixed"]), (True, []))

    def test_a_change_in_a_package_is_a_change(self):
        for main, text, module, wrong, right in (
                ("a.py", "from game import solver", "game/solver.py", "print(1)", "right.py"),
                ("a.js", "require('./game');", "game/index.js", "console.log(1);", "right.js")):
            with self.subTest(main):
                self.write(module, wrong)
                self.check(self.write(main, text), "--out", main + ".out")
                self.write(module, (PROGRAMS / right).read_text())
                result, = self.report("replay", main + ".out", "--program", main)["results"]
                self.assertEqual(len(result["fixed"]), 1)

    def test_an_executable_in_a_folder_is_not_taken_for_test_data(self):
        self.write("class/a.c", RIGHT)
        os.chmod(self.folder / self.write("class/a.out", ""), 0o755)
        self.assertIn("class/a.out", self.report("check", "class")["skipped"][0])

    def test_a_program_that_cannot_start_costs_no_finding_of_another(self):
        report = self.report("replay", SAMPLE, "--program", self.write("a.c", program("n++;")),
                             "--command", "./absent", status=2)
        self.assertEqual([result["verdict"] for result in report["results"]],
                         ["wrong-answer", "build-error"])

    def test_an_earlier_pass_does_not_stay_in_the_report_file(self):
        words = ("replay", SAMPLE, "--program", self.write("a.c", RIGHT), "--junit", "r.xml")
        self.run_command(*words)
        os.chmod(self.folder / self.write("cc", "#!/bin/sh\necho No space left on device; exit 1"),
                 0o755)
        self.run_command(*words, "--cc", "./cc", status=3)
        self.assertIsNotNone(xml.parse(self.folder / "r.xml").find(".//testcase/error"))

    def test_a_fault_of_the_warm_mode_is_not_the_programs(self):
        name = self.write("a.c", program("extern char* program_invocation_short_name; "
                                         "n += *program_invocation_short_name == 'h' && n > 100;"))
        result = self.check(name, *COUNTED, status=0)
        self.assertEqual(result["mode"], "fresh")
        self.assertRegex(" ".join(result["notes"]), r"every time, and never in a fresh process")

    def test_the_boards_of_a_user_run_in_a_fresh_process(self):
        name = self.write("a.c", program("extern char* program_invocation_short_name; "
                                         "n += *program_invocation_short_name != 'h' && "
                                         "fish[0] == 1 && fish[7] == 8 && fish[14] == 15;"))
        board = " ".join(f"{fish} 1" for fish in range(1, 17))
        self.write("mine/a.in", board)
        self.assertEqual(self.check(name, "--corpus", "mine")["verdict"], "wrong-answer")

    def test_unchanged_is_never_fixed(self):
        flag = self.tmp / "flag"
        flag.touch()
        name = self.write("a.c", program(f'n += access("{flag}", F_OK) == 0;'))
        (finding,) = self.check(name)["findings"]
        flag.unlink()
        result = self.report("replay", finding["file"], "--program", name, "--strict",
                             status=3)["results"][0]
        self.assertRegex(result["warnings"][0], r"not seen in 20 runs, but the code is unchanged")
        self.assertEqual(result["fixed"], [])

    def test_a_finding_is_not_fixed_by_leaving_its_limit_out(self):
        (finding,) = self.check(self.write("a.c", program(HOG)), "--memory-limit", 20)["findings"]
        result = self.report("replay", finding["file"], "--program", "a.c", "--strict",
                             status=3)["results"][0]
        self.assertIn("found with --memory-limit=20", result["warnings"][0])

    def test_an_edit_and_a_laxer_option_fix_nothing(self):
        (finding,) = self.check(self.write("a.c", program('puts("debug");')))["findings"]
        self.write("a.c", program('puts("still there");'))
        result, = self.report("replay", finding["file"], "--program", "a.c",
                              "--ignore-debug")["results"]
        self.assertEqual(result["fixed"], [])
        self.assertIn("--ignore-debug has changed too", result["warnings"][0])

    def test_a_finding_names_the_commit_and_follows_its_program_by_any_path(self):
        name = self.write("src/a.c", program("n += n > 30;"))
        git = ["git", "-c", "user.name=sharkcheck", "-c", "user.email=sharkcheck@localhost"]
        for words in (["init"], ["commit", "--allow-empty", "-m", "first"]):
            self.execute(git + words, 0)
        (first,) = self.check(name)["findings"]
        record = json.loads((self.folder / first["file"]).with_suffix(".json").read_text())
        self.assertEqual(record["commit"], self.execute(git + ["rev-parse", "HEAD"], 0).stdout[:-1])
        self.write(name, program("n += n > 30; /* edited */"))
        self.assertEqual(self.check(self.folder / name)["findings"][0]["status"], "still-failing")
        self.write(name, program("n += 2 * (n > 30);"))
        self.assertEqual(self.check(name)["findings"][0]["status"], "new")

    def test_every_stored_finding_that_still_fails_is_reported(self):
        for score in (136, 135, 134):
            self.check(self.write("a.c", program(f"n += n == {score};")), "--time", 60)
        self.write("a.c", program("n += n >= 134;"))
        self.assertEqual(len(self.check("a.c")["findings"]), 3)

    def test_shrinking_keeps_the_signal(self):
        name = self.write("a.c", program("if (n == 33) abort(); if (n < 20) raise(SIGSEGV);"))
        small = self.run_command("shrink", SAMPLE, "--program", name, status=1).stdout
        finding = self.finding("replay", self.write("small.in", small), "--program", name)
        self.assertEqual(finding["signature"], "SIGABRT")

    def test_sanitize_does_not_hide_a_wrong_answer(self):
        words = (SAMPLE, "--program", self.write("a.c", program("n++;")), "--sanitize")
        self.run_command("replay", *words, status=1)
        self.run_command("shrink", *words, status=1)

    def test_a_sanitizers_finding_needs_no_flag_to_fail_again(self):
        name = self.write("a.c", program("volatile int large = 2147483647; large = large + 1;"))
        results = self.report("check", name, "--sanitize", *COUNTED, status=1)["results"]
        self.run_command("replay", results[1]["findings"][0]["file"], "--program", name, status=1)
        self.assertEqual(self.check(name)["findings"][0]["status"], "still-failing")

    def test_replay_leads_with_the_subject_that_it_did_not_run(self):
        self.check(self.write("my sol.c", program("n++;")))
        first_line = self.run_command("replay", self.out / "findings").stdout.splitlines()[0]
        self.assertIn("about my sol.c, which did not run", first_line)
        self.execute(["sh", "-c", first_line.split("This runs it: ")[1]], 1)
        self.run_command("replay", self.out / "findings", "--strict", status=3)


class Earned(Case):
    def slow(self, boards):
        """A check that has time for so many boards, on a clock by which each takes an hour."""
        self.env.update(LD_PRELOAD=os.environ["FAILING_CALLS"], FAILING_CALLS="clock 0 0")
        return "check", *counting(self), "--time", f"{boards}.5h", "--time-limit", "2h"

    def test_short_of_the_samples_is_not_run(self):
        report = self.report(*self.slow(2), status=3)
        self.assertEqual(report["results"][0]["verdict"], "not-run")

    def test_short_of_the_corpus_is_incomplete_and_no_pass(self):
        report = self.report(*self.slow(6), "--junit", "r.xml", status=3)
        result, = report["results"]
        self.assertEqual(report["status"], "error")
        self.assertEqual((result["verdict"], result["complete"]), ("incomplete", False))
        self.assertRegex(result["warnings"][0], r"only 6 of .* --time \d+ would do")
        self.assertIsNotNone(xml.parse(self.folder / "r.xml").find(".//testcase/error"))

    def test_a_source_that_was_given_and_not_run_is_no_pass(self):
        self.write("programs/a.c", RIGHT)
        self.write("programs/Makefile", "")
        (self.folder / "empty").mkdir()
        words = ("check", "programs", "--junit", "r.xml")
        self.write("programs/b.rb", "puts 0")
        report = self.report(*words, "--corpus", "empty", status=3)
        errors = [error.get("message") for error in xml.parse(self.folder / "r.xml").iter("error")]
        self.assertEqual(report["status"], "error")
        self.assertRegex(" ".join(errors), "programs/b.rb.*No case was read from empty")
        self.assertNotIn("Makefile", " ".join(errors))

    def test_a_terminated_worker_costs_no_case(self):
        process = self.start("verify", "--solver", "recursive", "--cases", 1500, "--shard",
                             "1/100000", "--jobs", 1, "--json")
        self.wait_until(lambda: len(self.processes()) == 3)
        os.kill(max(self.processes()), signal.SIGTERM)
        report = json.loads(process.communicate()[0])
        cases = {check["name"]: check["cases"] for check in report["checks"]}
        self.assertEqual((cases["agreement"], process.returncode), (1500, 0))

    def test_a_finding_that_cannot_be_synced_to_disk_is_not_called_saved(self):
        self.env.update(LD_PRELOAD=os.environ["FAILING_CALLS"], FAILING_CALLS="fsync 0 1000")
        report = self.report("verify", "--solver", "mutant:greedy", "--seed", 1, status=3)
        self.assertIn("cannot write", report["errors"][0])
        self.assertTrue(report["results"][0]["findings"])

    def test_a_child_that_is_stopped_before_it_starts_holds_nothing_up(self):
        self.env.update(LD_PRELOAD=os.environ["FAILING_CALLS"], FAILING_CALLS="stop 0 2")
        self.run_command("replay", SAMPLE, "--command", "echo 33", "--strict")

    def test_a_killed_keeper_leaves_no_process_behind(self):
        self.run_command("replay", SAMPLE, "--command", "sleep 1000 & kill -9 $PPID; wait",
                         status=3)
        self.wait_until(lambda: not self.processes())

    def test_what_is_left_out_is_named(self):
        for name in ("p/a.c", "p/sol.py.txt"):
            self.write(name, RIGHT)
        (self.folder / "p/nothing").mkdir()
        (self.folder / "c").mkdir()
        for name in ("c/1.in", "c/4.txt"):
            shutil.copy(SAMPLE, self.folder / name)
        words = ("replay", "c", "--program", "p", "--pypy")
        self.assertRegex(" ".join(self.report(*words)["skipped"]),
                         r"p/nothing, p/sol.py.txt.*c/4.txt.*--pypy has no effect")
        self.run_command(*words, "--strict", status=3)
        self.assertIn("--ignore-debug has no effect on solvers",
                      self.run_command("replay", SAMPLE, "--ignore-debug").stdout)

    def test_more_programs_than_open_files(self):
        script = self.write("one", f"#!/bin/sh\nexec {self.program} solve\n")
        os.chmod(self.folder / script, 0o755)
        words = []
        for number in range(100):
            words += ["--program", shutil.copy(self.folder / script, self.folder / f"p{number}")]
        self.run_command("replay", ROOT / "corpus/samples/sample-1.in", *words,
                         preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_NOFILE, (64, 64)))
