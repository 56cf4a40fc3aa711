// A grid of objects with null for an empty cell. Each swim returns a new grid.
const input = require('fs').readFileSync(0, 'utf8').trim().split('\n').map((l) => l.split(' ').map(Number));
const dr = [-1, -1, 0, 1, 1, 1, 0, -1];
const dc = [0, -1, -1, -1, 0, 1, 1, 1];
const isIn = (r, c) => r >= 0 && r < 4 && c >= 0 && c < 4;

function clone(grid) {
  return grid.map((row) => row.map((cell) => (cell ? { ...cell } : null)));
}

function positions(grid) {
  const pos = Array(17).fill(null);
  for (let r = 0; r < 4; r++) {
    for (let c = 0; c < 4; c++) {
      if (grid[r][c]) pos[grid[r][c].num] = [r, c];
    }
  }
  return pos;
}

function moveAll(grid, shark) {
  const next = clone(grid);
  const pos = positions(next);
  for (let n = 1; n <= 16; n++) {
    if (pos[n] === null) continue;
    const [r, c] = pos[n];
    const fish = next[r][c];
    for (let t = 0; t < 8; t++) {
      const nr = r + dr[fish.dir];
      const nc = c + dc[fish.dir];
      if (isIn(nr, nc) && !(nr === shark.r && nc === shark.c)) {
        const other = next[nr][nc];
        next[nr][nc] = fish;
        next[r][c] = other;
        if (other) pos[other.num] = [r, c];
        break;
      }
      fish.dir = (fish.dir + 1) % 8;
    }
  }
  return next;
}

let answer = 0;
function dfs(grid, shark, sum) {
  const moved = moveAll(grid, shark);
  let canEat = false;
  let r = shark.r + dr[shark.dir];
  let c = shark.c + dc[shark.dir];
  while (isIn(r, c)) {
    const prey = moved[r][c];
    if (prey !== null) {
      canEat = true;
      moved[r][c] = null;
      dfs(moved, { r, c, dir: prey.dir }, sum + prey.num);
      moved[r][c] = prey;
    }
    r += dr[shark.dir];
    c += dc[shark.dir];
  }
  if (!canEat && sum > answer) answer = sum;
}

const grid = input.map((row) => [0, 1, 2, 3].map((c) => ({ num: row[2 * c], dir: row[2 * c + 1] - 1 })));
const first = grid[0][0];
grid[0][0] = null;
dfs(grid, { r: 0, c: 0, dir: first.dir }, first.num);
console.log(answer);
