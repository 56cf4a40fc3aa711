# The words of the input stay text, and the cell ahead is worked out wherever it is used.
dy = [0, -1, -1, 0, 1, 1, 1, 0, -1]
dx = [0, 0, -1, -1, -1, 0, 1, 1, 1]
best = 0


def take_turn(fish, arrow, name):
    for y in range(4):
        for x in range(4):
            if fish[y][x] != name:
                continue
            d = int(arrow[y][x])
            while (not 0 <= y + dy[d] < 4
                   or not 0 <= x + dx[d] < 4
                   or fish[y + dy[d]][x + dx[d]] == "shark"):
                d = d % 8 + 1
            fish[y][x] = fish[y + dy[d]][x + dx[d]]
            arrow[y][x] = arrow[y + dy[d]][x + dx[d]]
            fish[y + dy[d]][x + dx[d]] = name
            arrow[y + dy[d]][x + dx[d]] = str(d)
            return


def search(fish, arrow, y, x, total):
    global best
    fish = [row[:] for row in fish]
    arrow = [row[:] for row in arrow]
    total += int(fish[y][x])
    d = int(arrow[y][x])
    best = max(best, total)
    fish[y][x] = "shark"
    for n in range(1, 17):
        take_turn(fish, arrow, str(n))
    fish[y][x] = ""
    for k in range(1, 4):
        ny, nx = y + dy[d] * k, x + dx[d] * k
        if 0 <= ny < 4 and 0 <= nx < 4 and fish[ny][nx]:
            search(fish, arrow, ny, nx, total)


words = [input().split() for _ in range(4)]
search([row[::2] for row in words], [row[1::2] for row in words], 0, 0, 0)
print(best)
