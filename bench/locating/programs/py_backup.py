'''
[BOJ] 19236. 청소년 상어 (골드 2)
- 전역 배열을 쓰고 재귀 전에 백업, 끝나면 복구
- MAP : 물고기 번호 (0 빈칸, -1 상어)
- fish : [행, 열, 방향], alive : 생존 여부
'''
import sys
# sys.stdin = open('input.txt', 'r')

dr = [0, -1, -1, 0, 1, 1, 1, 0, -1]
dc = [0, 0, -1, -1, -1, 0, 1, 1, 1]

MAP = [[0] * 4 for _ in range(4)]
fish = [[0, 0, 0] for _ in range(17)]
alive = [False] * 17
ans = 0


def fish_move():
    for k in range(1, 17):
        if not alive[k]:
            continue
        r, c, d = fish[k]
        cnt = 0
        while cnt < 8:
            nr = r + dr[d]
            nc = c + dc[d]
            if nr < 0 or nc < 0 or nr > 3 or nc > 3 or MAP[nr][nc] == -1:
                d += 1
                if d == 9:
                    d = 1
                cnt += 1
                continue

            if MAP[nr][nc] == 0:
                # 빈 칸으로 이동
                MAP[r][c] = 0
                MAP[nr][nc] = k
                fish[k][0] = nr
                fish[k][1] = nc
                fish[k][2] = d
            else:
                # 다른 물고기와 자리 바꾸기
                other = MAP[nr][nc]
                MAP[r][c] = other
                fish[other][0] = r
                fish[other][1] = c
                MAP[nr][nc] = k
                fish[k][0] = nr
                fish[k][1] = nc
                fish[k][2] = d
            break


def solve(sr, sc, sd, score):
    global ans
    if score > ans:
        ans = score

    # 백업
    tmp_map = [[0] * 4 for _ in range(4)]
    for i in range(4):
        for j in range(4):
            tmp_map[i][j] = MAP[i][j]
    tmp_fish = []
    for i in range(17):
        tmp_fish.append(fish[i][:])

    fish_move()
    # for row in MAP:
    #     print(*row)
    # print()

    for step in range(1, 4):
        nr = sr + dr[sd] * step
        nc = sc + dc[sd] * step
        if nr < 0 or nc < 0 or nr > 3 or nc > 3:
            break
        if MAP[nr][nc] == 0:
            continue

        target = MAP[nr][nc]
        MAP[sr][sc] = 0
        MAP[nr][nc] = -1
        alive[target] = False

        solve(nr, nc, fish[target][2], score + target)

        alive[target] = True
        MAP[nr][nc] = target
        MAP[sr][sc] = -1

    # 복구
    for i in range(4):
        for j in range(4):
            MAP[i][j] = tmp_map[i][j]
    for i in range(17):
        fish[i] = tmp_fish[i]


for i in range(4):
    line = list(map(int, sys.stdin.readline().split()))
    for j in range(4):
        a, b = line[2 * j], line[2 * j + 1]
        MAP[i][j] = a
        fish[a] = [i, j, b]
        alive[a] = True

# 상어 입장
first = MAP[0][0]
alive[first] = False
MAP[0][0] = -1
solve(0, 0, fish[first][2], first)
print(ans)
