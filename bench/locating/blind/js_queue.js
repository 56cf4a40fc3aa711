const rows = require('fs').readFileSync(0).toString().trim().split('\n');
const dr = [-1, -1, 0, 1, 1, 1, 0, -1];
const dc = [0, -1, -1, -1, 0, 1, 1, 1];
const grid0 = [];
const fish0 = new Array(17).fill(null);

for (let r = 0; r < 4; r++) {
  const v = rows[r].trim().split(' ').map(Number);
  grid0.push([]);
  for (let c = 0; c < 4; c++) {
    grid0[r].push(v[c * 2]);
    fish0[v[c * 2]] = [r, c, v[c * 2 + 1] - 1];
  }
}

function valid(r, c) {
  return 0 <= r && r < 4 && 0 <= c && c < 4;
}

function moveAll(grid, fish, sr, sc) {
  for (let n = 1; n < 17; n++) {
    if (fish[n] === null) {
      continue;
    }
    const [r, c, d] = fish[n];
    for (let i = 0; i < 8; i++) {
      const nd = (d + i) % 8;
      const nr = r + dr[nd];
      const nc = c + dc[nd];
      if (!valid(nr, nc)) {
        continue;
      }
      if (nr === sr && nc === sc) {
        continue;
      }
      const m = grid[nr][nc];
      if (m > 0) {
        fish[m] = [r, c, fish[m][2]];
      }
      fish[n] = [nr, nc, nd];
      grid[r][c] = m;
      grid[nr][nc] = n;
      break;
    }
  }
}

const queue = [[grid0, fish0, 0, 0, 0]];
let answer = 0;
while (queue.length) {
  let [grid, fish, sr, sc, sum] = queue.shift();
  grid = grid.map(row => row.slice());
  fish = fish.slice();
  // 먹기
  const n = grid[sr][sc];
  const sd = fish[n][2];
  grid[sr][sc] = 0;
  fish[n] = null;
  sum += n;
  answer = Math.max(answer, sum);
  moveAll(grid, fish, sr, sc);
  for (let k = 1; k < 4; k++) {
    const r = sr + dr[sd] * k;
    const c = sc + dc[sd] * k;
    if (valid(r, c) && grid[r][c] > 0) {
      queue.push([grid, fish, r, c, sum]);
    }
  }
}

console.log(answer);
