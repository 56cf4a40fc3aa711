const fs = require('fs');
const input = fs.readFileSync(0).toString().trim().split('\n');

const dx = [-1, -1, 0, 1, 1, 1, 0, -1];
const dy = [0, -1, -1, -1, 0, 1, 1, 1];
let answer = 0;
const start = [];
for (let i = 0; i < 4; i++) {
  const line = input[i].trim().split(' ').map(Number);
  const row = [];
  for (let j = 0; j < 4; j++) {
    row.push([line[j * 2], line[j * 2 + 1] - 1]);
  }
  start.push(row);
}

function copy(board) {
  return board.map(row => row.map(v => [...v]));
}

function findFish(board, n) {
  for (let i = 0; i < 4; i++) {
    for (let j = 0; j < 4; j++) {
      if (board[i][j][0] === n) {
        return [i, j];
      }
    }
  }
  return null;
}

function moveFish(board, sx, sy) {
  for (let n = 1; n <= 16; n++) {
    const pos = findFish(board, n);
    if (pos === null) {
      continue;
    }
    const [x, y] = pos;
    let d = board[x][y][1];
    for (let k = 0; k < 8; k++) {
      const nx = x + dx[d];
      const ny = y + dy[d];
      if (nx >= 0 && nx < 4 && ny >= 0 && ny < 4 && !(nx === sx && ny === sy)) {
        board[x][y][1] = d;
        [board[x][y], board[nx][ny]] = [board[nx][ny], board[x][y]];
        break;
      }
      d = (d + 1) % 8;
    }
  }
}

function dfs(board, x, y, sum) {
  const [n, d] = board[x][y];
  board[x][y][0] = 0;
  answer = Math.max(answer, sum + n);
  moveFish(board, x, y);
  // console.log(board);
  for (let k = 1; k < 4; k++) {
    const nx = x + dx[d] * k;
    const ny = y + dy[d] * k;
    if (nx < 0 || nx > 3 || ny < 0 || ny > 3) {
      break;
    }
    if (board[nx][ny][0] > 0) {
      dfs(copy(board), nx, ny, sum + n);
    }
  }
}

dfs(start, 0, 0, 0);
console.log(answer);
