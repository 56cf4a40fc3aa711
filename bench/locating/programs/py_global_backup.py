from copy import deepcopy

dr = [0, -1, -1, 0, 1, 1, 1, 0, -1]
dc = [0, 0, -1, -1, -1, 0, 1, 1, 1]
SHARK = 99


def debug():
    for r in range(4):
        print(*board[r])
    print('-----------')


def move_one(r, c):
    n = board[r][c]
    cnt = 0
    while cnt < 8:
        nr = r + dr[direction[n]]
        nc = c + dc[direction[n]]
        if nr < 0 or nr > 3 or nc < 0 or nc > 3 or board[nr][nc] == SHARK:
            # 45도 반시계 회전
            direction[n] += 1
            if direction[n] == 9:
                direction[n] = 1
            cnt += 1
            continue
        board[r][c] = board[nr][nc]
        board[nr][nc] = n
        return


def move_all():
    for n in range(1, 17):
        flag = False
        for r in range(4):
            for c in range(4):
                if board[r][c] == n:
                    move_one(r, c)
                    flag = True
                    break
            if flag:
                break


def back(sr, sc, sd, score):
    global answer, board, direction
    if score > answer:
        answer = score

    # 1. 물고기 이동
    move_all()
    # debug()

    # 2. 상태 저장
    saved_board = deepcopy(board)
    saved_dir = direction[:]

    # 3. 상어 이동
    for k in range(1, 4):
        nr = sr + dr[sd] * k
        nc = sc + dc[sd] * k
        if not (0 <= nr < 4 and 0 <= nc < 4):
            break
        if board[nr][nc] == 0 or board[nr][nc] == SHARK:
            continue
        eat = board[nr][nc]
        board[sr][sc] = 0
        board[nr][nc] = SHARK
        back(nr, nc, direction[eat], score + eat)
        # 원상복구
        board = deepcopy(saved_board)
        direction = saved_dir[:]


board = []
direction = [0] * 17
for _ in range(4):
    data = list(map(int, input().split()))
    board.append(data[0::2])
    for a, b in zip(data[0::2], data[1::2]):
        direction[a] = b

answer = 0
first = board[0][0]
board[0][0] = SHARK
back(0, 0, direction[first], first)
print(answer)
