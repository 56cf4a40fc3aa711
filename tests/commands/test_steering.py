"""A C program steers `check` toward a fault that no listed situation leads to."""

from harness import ROOT, Case


class Steering(Case):
    def test_a_counter_beyond_any_directed_board_is_reached(self):
        report = self.report("check", ROOT / "bench/counters.c", "--flags=-O1 -DFAULT=2",
                             "--seed", 1, "--time", 200, status=1)
        finding, = report["results"][0]["findings"]
        self.assertEqual(int(finding["actual"]), int(finding["expected"]) - 1)
        self.assertEqual([check["name"] for check in report["checks"]], ["steering"])
