"""Boards, and reports in the shape of the commands' --json output."""

SAMPLE_1 = "7 6 2 3 15 6 9 8\n3 1 1 8 14 7 10 1\n6 1 13 6 4 3 11 4\n16 1 8 7 5 2 12 2\n"
SAMPLE_2 = "16 7 1 4 4 3 12 8\n14 7 7 6 3 4 10 2\n5 2 15 2 8 3 6 4\n11 8 2 4 13 5 9 4\n"
WIDE = "1 5 8 8 7 1 3 4\n12 3 15 8 6 4 14 8\n16 2 13 2 11 1 5 5\n4 2 9 4 10 2 2 4\n"
POSITION = "S 7 0 0 0 0 0 0\n0 0 0 0 3 1 0 0\n0 0 0 0 0 0 0 0\n0 0 0 0 0 0 0 0\n"


def report(text=None):
    """With `text`, every field that can hold other people's words holds it."""
    def say(usual):
        return text or usual

    finding = {
        "verdict": "wrong-answer", "kind": "score", "board": SAMPLE_2, "expected": 43,
        "actual": say("31"), "detail": say(""), "file": say("out/findings/3f2a.in"),
        "status": "new", "intermittent": False,
        "reproduce": say("sharkcheck replay out/findings/3f2a.in --program my.cpp"),
        "diagnosis": {"mutant": "stops-at-gap", "text": say("The shark stops at an empty cell.")},
        "comparison": [{"solver": say("recursive"), "result": say("score 43"), "agrees": True}],
        "position": {"board": POSITION, "expected": 3, "actual": say("0"), "file": None,
                     "reproduce": say("sharkcheck replay out/findings/91c0.pos")},
    }
    boardless = {"verdict": "crash", "kind": "reader", "board": None, "expected": None,
                 "actual": "", "detail": say("signal 11"), "diagnosis": None, "position": None}
    return {
        "format": 1, "command": "check", "seed": 7, "status": "fail", "seconds": 5.0,
        "shard": "1/1", "warnings": [say("The time ran out.")], "errors": [],
        "checks": [{"name": "agreement", "cases": 1000, "covered": say("four solvers")}],
        "coverage": {
            "covered": 410, "total": 480,
            "timeline": [[0, 20], [0.01, 120], [0.04, 310], [0.5, 400], [3.1, 410]],
            "missing": [{"name": say("full-clear"), "group": say("endings"),
                         "description": say("all 16 fish are eaten")}]},
        "results": [
            {"subject": say("my.cpp"), "verdict": "wrong-answer", "boards": 1200, "seconds": 0.4,
             "complete": True, "warnings": [], "notes": [say("It ran in a warm process.")],
             "error": None, "fixed": [], "findings": [finding, boardless]},
            {"subject": "right.py", "verdict": "pass", "boards": 52000, "seconds": 4.2,
             "complete": True, "findings": []},
            {"subject": "broken.cpp", "verdict": "build-error", "boards": 0, "seconds": 0,
             "complete": False, "error": say("broken.cpp:3: expected ';'"), "findings": []},
        ],
    }
