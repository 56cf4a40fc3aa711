// 백준 19236 청소년 상어 (node.js)
const fs = require("fs");
// const input = fs.readFileSync("./input.txt").toString().trim().split("\n");
const input = fs.readFileSync(0).toString().trim().split("\n");

const dir = [
  [-1, 0],
  [-1, -1],
  [0, -1],
  [1, -1],
  [1, 0],
  [1, 1],
  [0, 1],
  [-1, 1],
];

const board = [];
const fishInfo = new Array(17).fill(null);
let answer = 0;

input.forEach((line, x) => {
  const nums = line.trim().split(" ").map(Number);
  board.push([]);
  for (let y = 0; y < 4; y++) {
    board[x].push(nums[y * 2]);
    fishInfo[nums[y * 2]] = { x, y, d: nums[y * 2 + 1] - 1 };
  }
});

const isValid = (x, y) => x >= 0 && y >= 0 && x < 4 && y < 4;

function moveFish(map, fishes, shark) {
  for (let n = 1; n <= 16; n++) {
    const fish = fishes[n];
    if (!fish) continue;
    const { x, y, d } = fish;

    for (let i = 0; i < 8; i++) {
      const nd = (d + i) % 8;
      const [nx, ny] = [x + dir[nd][0], y + dir[nd][1]];
      if (!isValid(nx, ny)) continue;
      if (nx === shark.x && ny === shark.y) continue;

      const target = map[nx][ny];
      if (fishes[target]) {
        fishes[target].x = x;
        fishes[target].y = y;
      }
      [map[x][y], map[nx][ny]] = [target, n];
      fish.x = nx;
      fish.y = ny;
      fish.d = nd;
      break;
    }
  }
}

function dfs(prevMap, prevFishes, x, y, sum) {
  // 깊은 복사
  const map = prevMap.map((row) => [...row]);
  const fishes = JSON.parse(JSON.stringify(prevFishes));

  const n = map[x][y];
  const shark = { x, y, d: fishes[n].d };
  fishes[n] = null;
  map[x][y] = 0;
  answer = Math.max(answer, sum + n);

  moveFish(map, fishes, shark);
  // console.table(map);

  for (let k = 1; k < 4; k++) {
    const nx = x + dir[shark.d][0] * k;
    const ny = y + dir[shark.d][1] * k;
    if (isValid(nx, ny) && map[nx][ny] > 0) {
      dfs(map, fishes, nx, ny, sum + n);
    }
  }
}

dfs(board, fishInfo, 0, 0, 0);
console.log(answer);
