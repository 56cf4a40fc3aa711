# Two walled grids, the shark marked 17. Each choice is copied, bitten and swum before the call.
dx = [-1, -1, 0, 1, 1, 1, 0, -1]
dy = [0, -1, -1, -1, 0, 1, 1, 1]
WALL, SHARK = -1, 17
scores = []


def move(num, way):
    for k in range(1, 17):
        moved = False
        for x in range(1, 5):
            for y in range(1, 5):
                if num[x][y] != k or moved:
                    continue
                for i in range(8):
                    nd = (way[x][y] + i) % 8
                    nx, ny = x + dx[nd], y + dy[nd]
                    if num[nx][ny] == WALL or num[nx][ny] == SHARK:
                        continue
                    num[x][y] = num[nx][ny]
                    way[x][y] = way[nx][ny]
                    num[nx][ny] = k
                    way[nx][ny] = nd
                    moved = True
                    break


def go(num, way, x, y, total):
    choices = []
    nx, ny = x, y
    while num[nx][ny] != WALL:
        nx, ny = nx + dx[way[x][y]], ny + dy[way[x][y]]
        if 1 <= num[nx][ny] <= 16:
            choices.append((nx, ny))
    if not choices:
        scores.append(total)
        return
    for cx, cy in choices:
        next_num = [line[:] for line in num]
        next_way = [line[:] for line in way]
        eaten = next_num[cx][cy]
        next_num[x][y] = 0
        next_num[cx][cy] = SHARK
        move(next_num, next_way)
        go(next_num, next_way, cx, cy, total + eaten)


numbers = [[WALL] * 6 for _ in range(6)]
ways = [[0] * 6 for _ in range(6)]
for i in range(1, 5):
    line = list(map(int, input().split()))
    numbers[i][1:5] = line[0::2]
    ways[i][1:5] = [d - 1 for d in line[1::2]]
first = numbers[1][1]
numbers[1][1] = SHARK
move(numbers, ways)
go(numbers, ways, 1, 1, first)
print(max(scores))
