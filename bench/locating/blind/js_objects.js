const tokens = require('fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
const N = 4;
const dy = [-1, -1, 0, 1, 1, 1, 0, -1];
const dx = [0, -1, -1, -1, 0, 1, 1, 1];
let best = 0;

function makeBoard() {
  const board = [];
  for (let y = 0; y < N; y++) {
    board[y] = [];
    for (let x = 0; x < N; x++) {
      const no = tokens.shift();
      const way = tokens.shift() - 1;
      board[y][x] = {no, way};
    }
  }
  return board;
}

function locate(board, no) {
  for (let y = 0; y < N; y++) {
    const x = board[y].findIndex(v => v.no === no);
    if (x !== -1) {
      return [y, x];
    }
  }
  return [-1, -1];
}

function fishTime(board) {
  for (let no = 1; no <= N * N; no++) {
    const [y, x] = locate(board, no);
    if (y === -1) {
      continue;
    }
    const me = board[y][x];
    for (let i = 0; i < 8; i++) {
      const ny = y + dy[me.way];
      const nx = x + dx[me.way];
      if (board[ny] && board[ny][nx] && board[ny][nx].no !== -1) {
        board[y][x] = board[ny][nx];
        board[ny][nx] = me;
        break;
      }
      me.way = (me.way + 1) % 8;
    }
  }
}

function sharkTime(board, y, x, point) {
  best = Math.max(best, point);
  fishTime(board);
  const way = board[y][x].way;
  let ny = y;
  let nx = x;
  for (let i = 1; i < N; i++) {
    ny += dy[way];
    nx += dx[way];
    if (ny < 0 || nx < 0 || ny >= N || nx >= N) {
      break;
    }
    const food = board[ny][nx].no;
    if (food <= 0) {
      continue;
    }
    const next = JSON.parse(JSON.stringify(board));
    next[y][x].no = 0;
    next[ny][nx].no = -1; // 상어
    sharkTime(next, ny, nx, point + food);
  }
}

const first = makeBoard();
const point = first[0][0].no;
first[0][0].no = -1;
sharkTime(first, 0, 0, point);
console.log(best);
