const data = require('fs').readFileSync(0).toString().trim().split(/\s+/);

class Fish {
  constructor(id, dir) {
    this.id = id;
    this.dir = dir;
  }
  turn() {
    this.dir = (this.dir + 1) % 8;
  }
}

const moves = [[0, -1], [-1, -1], [-1, 0], [-1, 1], [0, 1], [1, 1], [1, 0], [1, -1]]; // x, y
const inside = (x, y) => x >= 0 && y >= 0 && x < 4 && y < 4;
let result = 0;

function cloneSea(sea) {
  const ret = [];
  for (const row of sea) {
    ret.push(row.map(f => f ? new Fish(f.id, f.dir) : null));
  }
  return ret;
}

function moveOne(sea, id, sx, sy) {
  for (let y = 0; y < 4; y++) {
    for (let x = 0; x < 4; x++) {
      const f = sea[y][x];
      if (!f || f.id !== id) {
        continue;
      }
      while (true) {
        const nx = x + moves[f.dir][0];
        const ny = y + moves[f.dir][1];
        if (inside(nx, ny) && (nx !== sx || ny !== sy)) {
          sea[y][x] = sea[ny][nx];
          sea[ny][nx] = f;
          return;
        }
        f.turn();
      }
    }
  }
}

function play(sea, x, y, eaten) {
  const prey = sea[y][x];
  sea[y][x] = null;
  eaten += prey.id;
  result = Math.max(result, eaten);
  for (let id = 1; id <= 16; id++) {
    moveOne(sea, id, x, y);
  }
  const [mx, my] = moves[prey.dir];
  let tx = x + mx;
  let ty = y + my;
  while (inside(tx, ty)) {
    if (sea[ty][tx]) {
      play(cloneSea(sea), tx, ty, eaten);
    }
    tx += mx;
    ty += my;
  }
}

const sea = [];
for (let y = 0; y < 4; y++) {
  sea.push([]);
  for (let x = 0; x < 4; x++) {
    const k = (y * 4 + x) * 2;
    sea[y].push(new Fish(Number(data[k]), Number(data[k + 1]) - 1));
  }
}
play(sea, 0, 0, 0);
console.log(result);
