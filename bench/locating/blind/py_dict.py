import sys

SHARK = -1
EMPTY = 0
dr = [0, -1, -1, 0, 1, 1, 1, 0, -1]
dc = [0, 0, -1, -1, -1, 0, 1, 1, 1]


def blocked(board, r, c):
    if r < 0 or r > 3:
        return True
    if c < 0 or c > 3:
        return True
    return board[r][c] == SHARK


def swim(board, fish):
    # 번호가 작은 물고기부터
    for n in sorted(fish):
        r, c, d = fish[n]
        while blocked(board, r + dr[d], c + dc[d]):
            d += 1
            if d == 9:
                d = 1
        nr = r + dr[d]
        nc = c + dc[d]
        other = board[nr][nc]
        if other == EMPTY:
            board[r][c] = EMPTY
        else:
            board[r][c] = other
            fish[other] = (r, c, fish[other][2])
        board[nr][nc] = n
        fish[n] = (nr, nc, d)


def hunt(board, fish, r, c):
    board = [row[:] for row in board]
    fish = dict(fish)

    # 먹는다
    n = board[r][c]
    d = fish[n][2]
    del fish[n]
    board[r][c] = SHARK

    swim(board, fish)
    # for row in board: print(row)

    board[r][c] = EMPTY
    best = 0
    for k in range(1, 4):
        nr = r + dr[d] * k
        nc = c + dc[d] * k
        if blocked(board, nr, nc):
            break
        if board[nr][nc] != EMPTY:
            best = max(best, hunt(board, fish, nr, nc))
    return n + best


def main():
    board = []
    fish = {}
    for r in range(4):
        line = list(map(int, sys.stdin.readline().split()))
        board.append(line[0::2])
        for c in range(4):
            fish[line[2 * c]] = (r, c, line[2 * c + 1])
    print(hunt(board, fish, 0, 0))

if __name__ == "__main__":
    main()
