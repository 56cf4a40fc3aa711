# Global parallel lists, with the shark marked -1, saved and put back around each choice.
dy = [0, -1, -1, 0, 1, 1, 1, 0, -1]
dx = [0, 0, -1, -1, -1, 0, 1, 1, 1]
board = [[0] * 4 for _ in range(4)]
place = [None] * 17
heading = [0] * 17
alive = [True] * 17
answer = 0


def move_fish():
    for n in range(1, 17):
        if not alive[n]:
            continue
        y, x = place[n]
        while True:
            ny = y + dy[heading[n]]
            nx = x + dx[heading[n]]
            if 0 <= ny < 4 and 0 <= nx < 4 and board[ny][nx] != -1:
                break
            heading[n] += 1
            if heading[n] == 9:
                heading[n] = 1
        other = board[ny][nx]
        if other > 0:
            place[other] = [y, x]
        board[y][x] = other
        board[ny][nx] = n
        place[n] = [ny, nx]


def search(y, x, d, total):
    global board, place, heading, answer
    if total > answer:
        answer = total
    old_board = [row[:] for row in board]
    old_place = place[:]
    old_heading = heading[:]
    move_fish()
    for step in range(1, 4):
        ny, nx = y + dy[d] * step, x + dx[d] * step
        if ny < 0 or ny >= 4 or nx < 0 or nx >= 4:
            break
        if board[ny][nx] == 0:
            continue
        prey = board[ny][nx]
        board[y][x] = 0
        board[ny][nx] = -1
        alive[prey] = False
        search(ny, nx, heading[prey], total + prey)
        alive[prey] = True
        board[ny][nx] = prey
        board[y][x] = -1
    board = old_board
    place = old_place
    heading = old_heading


for i in range(4):
    data = list(map(int, input().split()))
    for j in range(4):
        board[i][j] = data[2 * j]
        place[data[2 * j]] = [i, j]
        heading[data[2 * j]] = data[2 * j + 1]
first = board[0][0]
board[0][0] = -1
alive[first] = False
search(0, 0, heading[first], first)
print(answer)
