# 19236 청소년상어
# 1차원 배열 + 스택 (재귀 X)

# 입력 방향 그대로 쓰려고 0번에 8번 방향을 넣음
dx = [-1, -1, -1, 0, 1, 1, 1, 0]
dy = [1, 0, -1, -1, -1, 0, 1, 1]


def next_cell(p, d):
    x, y = divmod(p, 4)
    x += dx[d]
    y += dy[d]
    if x < 0 or x > 3:
        return -1
    if y < 0 or y > 3:
        return -1
    return x * 4 + y


def show(cell):
    for i in range(0, 16, 4):
        print(cell[i:i + 4])


def moving(cell, way, shark):
    num = 0
    while num < 16:
        num += 1
        if num not in cell:
            continue
        p = cell.index(num)
        for _ in range(8):
            q = next_cell(p, way[num])
            if q == -1 or q == shark:
                way[num] = (way[num] + 1) % 8
            else:
                cell[p], cell[q] = cell[q], cell[p]
                break


def solution():
    # 입력 32개를 한 줄로 받기
    # sys.stdin = open('19236.txt')
    raw = []
    for _ in range(4):
        raw += list(map(int, input().split()))

    cell = []
    way = [0] * 17
    for i in range(16):
        cell.append(raw[2 * i])
        way[raw[2 * i]] = raw[2 * i + 1] % 8

    # 처음 상어 투입
    score = cell[0]
    cell[0] = 0
    stack = [(cell, way, 0, way[score], score)]
    max_score = 0

    while stack:
        cell, way, shark, sd, score = stack.pop()
        if max_score < score:
            max_score = score

        moving(cell, way, shark)
        # show(cell)

        p = next_cell(shark, sd)
        while p != -1:
            if cell[p] != 0:
                new_cell = cell[:]
                new_way = way[:]
                food = cell[p]
                new_cell[p] = 0
                stack.append((new_cell, new_way, p, way[food], score + food))
            p = next_cell(p, sd)

    return max_score


print(solution())
