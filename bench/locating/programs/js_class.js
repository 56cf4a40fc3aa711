// [백준] 19236 - 청소년 상어 / 자바스크립트
const readline = require('readline');
const rl = readline.createInterface({ input: process.stdin, output: process.stdout });

const DIRECTIONS = [
  [-1, 0],
  [-1, -1],
  [0, -1],
  [1, -1],
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
];

class Fish {
  constructor(id, y, x, dir, alive) {
    this.id = id;
    this.y = y;
    this.x = x;
    this.dir = dir;
    this.alive = alive;
  }

  clone() {
    return new Fish(this.id, this.y, this.x, this.dir, this.alive);
  }
}

class 어항 {
  constructor(grid, fishes) {
    this.grid = grid; // 물고기 번호, 없으면 0
    this.fishes = fishes; // 번호 - 1 이 인덱스
    this.shark = { y: 0, x: 0, dir: 0 };
    this.score = 0;
  }

  clone() {
    const next = new 어항(
      this.grid.map((row) => [...row]),
      this.fishes.map((fish) => fish.clone())
    );
    next.shark = { ...this.shark };
    next.score = this.score;
    return next;
  }

  eat(y, x) {
    const prey = this.fishes[this.grid[y][x] - 1];
    prey.alive = false;
    this.grid[y][x] = 0;
    this.shark.y = y;
    this.shark.x = x;
    this.shark.dir = prey.dir;
    this.score += prey.id;
  }

  isBlocked(y, x) {
    if (y < 0 || x < 0 || y > 3 || x > 3) return true;
    return y === this.shark.y && x === this.shark.x;
  }

  moveFishes() {
    this.fishes.forEach((fish) => {
      if (!fish.alive) return;

      let [dy, dx] = DIRECTIONS[fish.dir];
      while (this.isBlocked(fish.y + dy, fish.x + dx)) {
        fish.dir = (fish.dir + 1) % 8;
        [dy, dx] = DIRECTIONS[fish.dir];
      }

      const ny = fish.y + dy;
      const nx = fish.x + dx;
      const otherId = this.grid[ny][nx];
      if (otherId !== 0) {
        const other = this.fishes[otherId - 1];
        other.y = fish.y;
        other.x = fish.x;
      }
      this.grid[fish.y][fish.x] = otherId;
      this.grid[ny][nx] = fish.id;
      fish.y = ny;
      fish.x = nx;
    });
  }

  getTargets() {
    const targets = [];
    const [dy, dx] = DIRECTIONS[this.shark.dir];
    let y = this.shark.y + dy;
    let x = this.shark.x + dx;
    while (!this.isBlocked(y, x)) {
      if (this.grid[y][x] > 0) targets.push([y, x]);
      y += dy;
      x += dx;
    }
    return targets;
  }
}

const search = (state) => {
  state.moveFishes();
  const targets = state.getTargets();
  // console.table(state.grid);

  let best = state.score;
  for (const [y, x] of targets) {
    const next = state.clone();
    next.eat(y, x);
    best = Math.max(best, search(next));
  }
  return best;
};

const solution = (lines) => {
  const grid = Array.from({ length: 4 }, () => Array(4).fill(0));
  const fishes = [];
  lines.forEach((line, y) => {
    for (let x = 0; x < 4; x++) {
      grid[y][x] = line[2 * x];
      fishes.push(new Fish(line[2 * x], y, x, line[2 * x + 1] - 1, true));
    }
  });
  fishes.sort((a, b) => a.id - b.id);

  const state = new 어항(grid, fishes);
  state.eat(0, 0);
  return search(state);
};

const lines = [];
rl.on('line', (line) => {
  if (line.trim() !== '') lines.push(line.trim().split(' ').map(Number));
}).on('close', () => {
  console.log(solution(lines));
  process.exit();
});
