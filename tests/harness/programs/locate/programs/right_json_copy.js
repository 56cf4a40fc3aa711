// A grid of [number, direction], copied through JSON, inside one function that readline calls.
const readline = require('readline');

function solution(input) {
  const dirs = [[-1, 0], [-1, -1], [0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1]];
  let answer = 0;
  const start = input.map((row) => [0, 2, 4, 6].map((i) => [row[i], row[i + 1] - 1]));

  const find = (board, num) => {
    for (let x = 0; x < 4; x++) {
      for (let y = 0; y < 4; y++) {
        if (board[x][y][0] === num) return [x, y];
      }
    }
    return null;
  };

  const dfs = (sx, sy, total, board) => {
    total += board[sx][sy][0];
    answer = Math.max(answer, total);
    board[sx][sy][0] = 0;
    for (let num = 1; num <= 16; num++) {
      const pos = find(board, num);
      if (!pos) continue;
      const [x, y] = pos;
      for (let i = 0; i < 8; i++) {
        const nd = (board[x][y][1] + i) % 8;
        const [nx, ny] = [x + dirs[nd][0], y + dirs[nd][1]];
        if (nx < 0 || ny < 0 || nx > 3 || ny > 3 || (nx === sx && ny === sy)) continue;
        board[x][y][1] = nd;
        [board[x][y], board[nx][ny]] = [board[nx][ny], board[x][y]];
        break;
      }
    }
    const [dx, dy] = dirs[board[sx][sy][1]];
    for (let k = 1; k < 4; k++) {
      const nx = sx + dx * k;
      const ny = sy + dy * k;
      if (nx >= 0 && ny >= 0 && nx < 4 && ny < 4 && board[nx][ny][0] > 0) {
        dfs(nx, ny, total, JSON.parse(JSON.stringify(board)));
      }
    }
  };

  dfs(0, 0, 0, start);
  return answer;
}

const lines = [];
readline
  .createInterface({ input: process.stdin })
  .on('line', (line) => lines.push(line.split(' ').map(Number)))
  .on('close', () => console.log(solution(lines)));
