# Each fish's turn calls the next one's.
DR = [-1, -1, 0, 1, 1, 1, 0, -1]
DC = [0, -1, -1, -1, 0, 1, 1, 1]


def swim(sea, number, shark):
    if number > 16:
        return
    numbers = [fish[0] for fish in sea]
    if number in numbers:
        cell = numbers.index(number)
        for turn in range(8):
            way = (sea[cell][1] + turn) % 8
            row, column = cell // 4 + DR[way], cell % 4 + DC[way]
            if 0 <= row < 4 and 0 <= column < 4 and row * 4 + column != shark:
                sea[cell] = sea[row * 4 + column]
                sea[row * 4 + column] = (number, way)
                break
    swim(sea, number + 1, shark)


def hunt(sea, shark):
    sea = sea[:]
    eaten, way = sea[shark]
    sea[shark] = (0, 0)
    swim(sea, 1, shark)
    best = 0
    for far in (1, 2, 3):
        row, column = shark // 4 + DR[way] * far, shark % 4 + DC[way] * far
        if 0 <= row < 4 and 0 <= column < 4 and sea[row * 4 + column][0]:
            best = max(best, hunt(sea, row * 4 + column))
    return eaten + best


words = [int(word) for _ in range(4) for word in input().split()]
print(hunt([(words[2 * at], words[2 * at + 1] - 1) for at in range(16)], 0))
