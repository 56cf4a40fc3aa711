"""What `check` does beyond its listed situations: steering, and new processes."""

import re

from harness import PROGRAMS, ROOT, Case


class Steering(Case):
    def test_a_counter_beyond_any_directed_board_is_reached(self):
        report = self.report("check", ROOT / "bench/counters.c", "--flags=-O1 -DFAULT=2",
                             "--seed", 1, "--time", 200, status=1)
        finding, = report["results"][0]["findings"]
        self.assertEqual(int(finding["actual"]), int(finding["expected"]) - 1)
        self.assertIn("steering", [check["name"] for check in report["checks"]])

    def test_a_fault_of_some_hash_seeds_is_found_and_replayed_with_its_seed(self):
        source = (PROGRAMS / "right.py").read_text().replace(
            "print(dfs(0, 0))", "n = dfs(0, 0)\nprint(n - (n == 136 and hash('sea') % 3 == 0))")
        name = self.write("a.py", source)
        finding = self.finding("check", name, "--seed", 1, "--jobs", 1, "--time", 200)
        replayed = self.paste(finding).stdout
        seed, = set(re.findall(r"PYTHONHASHSEED=(\d+)", replayed))
        self.execute(["env", f"PYTHONHASHSEED={seed}", "python3", "-c", "exit(hash('sea') % 3)"], 0)
