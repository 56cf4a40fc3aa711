# A dictionary from cell to (number, direction), with the shark a string in it, on a stack.
DIRS = [None, (-1, 0), (-1, -1), (0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1)]


def rotate(d):
    return d % 8 + 1


def inside(r, c):
    return 0 <= r < 4 and 0 <= c < 4


def ahead(r, c, d):
    dr, dc = DIRS[d]
    return r + dr, c + dc


def swim(sea):
    for n in range(1, 17):
        found = [cell for cell in sea if sea[cell][0] == n]
        if not found:
            continue
        here = found[0]
        d = sea[here][1]
        there = ahead(*here, d)
        while not inside(*there) or sea.get(there, (0, 0))[0] == 'S':
            d = rotate(d)
            there = ahead(*here, d)
        if there in sea:
            sea[here] = sea[there]
        else:
            del sea[here]
        sea[there] = (n, d)


start = {}
for r in range(4):
    row = list(map(int, input().split()))
    for c in range(4):
        start[r, c] = (row[2 * c], row[2 * c + 1])
stack = [(start, (0, 0), 0)]
best = 0
while stack:
    sea, shark, score = stack.pop()
    n, d = sea[shark]
    sea[shark] = ('S', d)
    score += n
    best = max(best, score)
    swim(sea)
    del sea[shark]
    cell = ahead(*shark, d)
    while inside(*cell):
        if cell in sea:
            stack.append((dict(sea), cell, score))
        cell = ahead(*cell, d)
print(best)
