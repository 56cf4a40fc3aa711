"""seeds.py CORPUS OUT: writes each fuzz target's seed corpus, from the stored boards."""

import sys
from pathlib import Path
from zipfile import ZipFile

SCRIPT_STEPS = 32


def encode(board: str) -> bytes:
    """As game/bytes.h lays it down."""
    numbers = [int(word) - 1 for word in board.split()]
    return bytes([0, *(fish << 4 | way for fish, way in zip(numbers[::2], numbers[1::2]))])


def main(corpus: Path, out: Path) -> None:
    boards = [file.read_text() for file in sorted(corpus.rglob("*.in"))]
    seeds = {
        "differential": [encode(board) for board in boards],
        "batch": [b"".join(map(encode, boards[:count])) for count in (1, 2, 33, 65)],
        "undo": [encode(board) + bytes(SCRIPT_STEPS) for board in boards],
        "reader": [board.encode() for board in boards],
    }
    for target, inputs in seeds.items():
        with ZipFile(out / f"{target}_seed_corpus.zip", "w") as archive:
            for index, data in enumerate(inputs):
                archive.writestr(str(index), data)


if __name__ == "__main__":
    main(Path(sys.argv[1]), Path(sys.argv[2]))
