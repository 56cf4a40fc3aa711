# 청소년 상어
# 테두리를 벽으로 둘러싼다
WALL = -1
SHARK = -2

dx = [0, -1, -1, -1, 0, 1, 1, 1]
dy = [-1, -1, 0, 1, 1, 1, 0, -1]


def read():
    area = [[(WALL, 0)] * 6 for _ in range(6)]
    for y in range(1, 5):
        line = list(map(int, input().split()))
        for x in range(1, 5):
            num = line[2 * x - 2]
            d = line[2 * x - 1] - 1
            area[y][x] = (num, d)
    return area


def show(area):
    for row in area:
        print(row)
    print()


def search(area, num):
    for y in range(1, 5):
        for x in range(1, 5):
            if area[y][x][0] == num:
                return x, y
    return None


def move(area):
    for num in range(1, 17):
        pos = search(area, num)
        if not pos:
            continue
        x, y = pos
        d = area[y][x][1]
        while area[y + dy[d]][x + dx[d]][0] < 0:
            d = (d + 1) % 8
        nx = x + dx[d]
        ny = y + dy[d]
        area[y][x] = area[ny][nx]
        area[ny][nx] = (num, d)


def eat(prev, x, y, got):
    area = [list(row) for row in prev]
    num, d = area[y][x]
    got += num
    scores.append(got)
    area[y][x] = (SHARK, d)
    move(area)
    # show(area)
    area[y][x] = (0, 0)

    while True:
        x += dx[d]
        y += dy[d]
        if area[y][x][0] == WALL:
            break
        if area[y][x][0] == 0:
            continue
        eat(area, x, y, got)

scores = []
start = read()
eat(start, 1, 1, 0)
print(max(scores))
