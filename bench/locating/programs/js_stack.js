// 청소년 상어
// 재귀 대신 스택. 한 칸은 [번호, 방향], 빈 칸은 [0, 0]
const rows = require("fs")
  .readFileSync("/dev/stdin", "utf8")
  .trim()
  .split("\n")
  .map((s) => s.trim().split(" ").map((v) => +v));

const SIZE = 4;
const move = {
  1: { r: -1, c: 0 },
  2: { r: -1, c: -1 },
  3: { r: 0, c: -1 },
  4: { r: 1, c: -1 },
  5: { r: 1, c: 0 },
  6: { r: 1, c: 1 },
  7: { r: 0, c: 1 },
  8: { r: -1, c: 1 },
};
const results = [];
let visitCount = 0;

const out = (r, c) => r < 0 || c < 0 || r >= SIZE || c >= SIZE;
const rotate = (d) => (d === 8 ? 1 : d + 1);
const cloneSea = (sea) => sea.map((row) => row.map((cell) => [...cell]));

// 번호 -> 위치
function makeIndex(sea) {
  const index = new Map();
  for (let r = 0; r < SIZE; r++) {
    for (let c = 0; c < SIZE; c++) {
      if (sea[r][c][0] > 0) index.set(sea[r][c][0], [r, c]);
    }
  }
  return index;
}

function swimAll(sea, sr, sc) {
  const index = makeIndex(sea);
  const order = [...index.keys()].sort((a, b) => a - b);

  for (const no of order) {
    const [r, c] = index.get(no);
    let d = sea[r][c][1];
    let nr = r + move[d].r;
    let nc = c + move[d].c;

    while (out(nr, nc) || (nr === sr && nc === sc)) {
      d = rotate(d);
      nr = r + move[d].r;
      nc = c + move[d].c;
    }
    sea[r][c][1] = d;

    // 자리를 뺏긴 물고기 위치도 갱신해야 한다!!
    const pushed = sea[nr][nc][0];
    if (pushed > 0) index.set(pushed, [r, c]);
    [sea[r][c], sea[nr][nc]] = [sea[nr][nc], sea[r][c]];
  }
}

function solve() {
  const start = [];
  for (let r = 0; r < SIZE; r++) {
    start.push([]);
    for (let c = 0; c < SIZE * 2; c += 2) {
      start[r].push([rows[r][c], rows[r][c + 1]]);
    }
  }

  const stack = [{ sea: start, sr: 0, sc: 0, point: 0 }];
  while (stack.length > 0) {
    const cur = stack.pop();
    const sea = cloneSea(cur.sea);
    visitCount++;

    const [size, sd] = sea[cur.sr][cur.sc];
    const point = cur.point + size;
    sea[cur.sr][cur.sc] = [0, 0];

    swimAll(sea, cur.sr, cur.sc);
    // console.log(sea.map((row) => row.join(" | ")).join("\n"));

    let goHome = true;
    for (let k = 1; k < SIZE; k++) {
      const tr = cur.sr + move[sd].r * k;
      const tc = cur.sc + move[sd].c * k;
      if (out(tr, tc)) break;
      if (sea[tr][tc][0] === 0) continue;
      goHome = false;
      stack.push({ sea, sr: tr, sc: tc, point });
    }

    if (goHome) results.push(point);
  }
}

solve();
console.error("방문한 상태 수:", visitCount);
results.sort((a, b) => b - a);
console.log(results[0]);
