# A function in place of the tables, one swap for both grids, and places that are listed afresh.
def ahead(r, c, d):
    if d == 1:
        return r - 1, c
    if d == 2:
        return r - 1, c - 1
    if d == 3:
        return r, c - 1
    if d == 4:
        return r + 1, c - 1
    if d == 5:
        return r + 1, c
    if d == 6:
        return r + 1, c + 1
    if d == 7:
        return r, c + 1
    return r - 1, c + 1


def swap(grid, r, c, a, b):
    grid[r][c], grid[a][b] = grid[a][b], grid[r][c]


def swim(numbers, arrows, shark):
    where = {numbers[r][c]: (r, c) for r in range(4) for c in range(4)}
    for n in range(1, 17):
        if n not in where:
            continue
        r, c = where[n]
        while True:
            a, b = ahead(r, c, arrows[r][c])
            if 0 <= a < 4 and 0 <= b < 4 and (a, b) != shark:
                break
            arrows[r][c] = arrows[r][c] % 8 + 1
        where[numbers[a][b]] = (r, c)
        swap(numbers, r, c, a, b)
        swap(arrows, r, c, a, b)


def hunt(old_numbers, old_arrows, r, c):
    numbers = [row[:] for row in old_numbers]
    arrows = [row[:] for row in old_arrows]
    eaten, d = numbers[r][c], arrows[r][c]
    numbers[r][c] = 0
    swim(numbers, arrows, (r, c))
    best = 0
    for _ in range(3):
        r, c = ahead(r, c, d)
        if 0 <= r < 4 and 0 <= c < 4 and numbers[r][c]:
            best = max(best, hunt(numbers, arrows, r, c))
    return eaten + best


rows = [list(map(int, input().split())) for _ in range(4)]
print(hunt([row[::2] for row in rows], [row[1::2] for row in rows], 0, 0))
