"""What a user sees of confinement. tests/harness holds what it prevents."""

import sys

from harness import PROGRAMS, Case

# Starts a command on what looks like a kernel without Landlock.
WITHOUT_LANDLOCK = """
import ctypes, errno, os, sys
seccomp = ctypes.CDLL("libseccomp.so.2")
seccomp.seccomp_init.restype = ctypes.c_void_p
allow, fail = 0x7FFF0000, 0x50000 | errno.ENOSYS
rules = ctypes.c_void_p(seccomp.seccomp_init(allow))
call = seccomp.seccomp_syscall_resolve_name(b"landlock_create_ruleset")
assert seccomp.seccomp_rule_add(rules, fail, call, 0) == 0 and seccomp.seccomp_load(rules) == 0
os.execv(sys.argv[1], sys.argv[1:])
"""


class Confinement(Case):
    locates = True

    def test_a_program_that_dies_of_a_refusal_is_not_accused(self):
        notes = self.folder / self.write("notes.txt", "mine")
        right = (PROGRAMS / "right.py").read_text()
        program = self.write("a.py", f"import os\nos.remove({str(notes)!r})\n{right}")
        done = self.run_command("check", program, status=2)
        self.assertIn(f"not allowed to delete {notes}", done.stdout)
        self.assertEqual(notes.read_text(), "mine")
        self.assertFalse(self.out.exists())

    def test_without_landlock_it_says_so_and_runs_no_edited_copy(self):
        wrong = (PROGRAMS / "shark.py").read_text()
        program = self.write("a.py", f"import sys\nsys.stdin = open('../in/a.txt')\n{wrong}")
        done = self.execute([sys.executable, "-c", WITHOUT_LANDLOCK, self.program, "check",
                             program, "--seed", "1"], 1)
        text = " ".join(done.stdout.split())
        self.assertIn("instead of", text)
        self.assertIn("It is not confined", text)
        self.assertIn("an edited copy is never run unconfined", text)
        self.assertNotIn("@@", text)
