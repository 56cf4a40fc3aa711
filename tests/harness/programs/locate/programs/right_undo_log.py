# One flat list of objects, never copied: each swap is logged and then taken back.
DR = (-1, -1, 0, 1, 1, 1, 0, -1)
DC = (0, -1, -1, -1, 0, 1, 1, 1)


class Fish:
    def __init__(self, number, heading):
        self.number = number
        self.heading = heading


class Sea:
    def __init__(self, values):
        self.cells = [Fish(values[2 * k], values[2 * k + 1] - 1) for k in range(16)]

    def trade(self, one, other):
        self.cells[one], self.cells[other] = self.cells[other], self.cells[one]

    def swim(self, shark):
        log = []
        for fish in sorted(filter(None, self.cells), key=lambda fish: fish.number):
            cell = self.cells.index(fish)
            before = fish.heading
            while True:
                row = cell // 4 + DR[fish.heading]
                column = cell % 4 + DC[fish.heading]
                if row in range(4) and column in range(4) and row * 4 + column != shark:
                    break
                fish.heading = (fish.heading + 1) % 8
            self.trade(cell, row * 4 + column)
            log.append((fish, before, cell, row * 4 + column))
        return log

    def best(self, shark):
        prey = self.cells[shark]
        self.cells[shark] = None
        log = self.swim(shark)
        rest = 0
        row, column = divmod(shark, 4)
        while True:
            row += DR[prey.heading]
            column += DC[prey.heading]
            if not (0 <= row < 4 and 0 <= column < 4):
                break
            if self.cells[row * 4 + column]:
                rest = max(rest, self.best(row * 4 + column))
        for fish, before, one, other in reversed(log):
            self.trade(one, other)
            fish.heading = before
        self.cells[shark] = prey
        return prey.number + rest


print(Sea([int(word) for _ in range(4) for word in input().split()]).best(0))
