// 백준 19236 청소년 상어 (node.js)
const fs = require("fs");
const filePath = process.platform === "linux" ? "/dev/stdin" : "./input.txt";
const input = fs.readFileSync(filePath).toString().trim().split("\n");

// ↑ ↖ ← ↙ ↓ ↘ → ↗
const dx = [-1, -1, 0, 1, 1, 1, 0, -1];
const dy = [0, -1, -1, -1, 0, 1, 1, 1];

let answer = 0;
const board = [];

for (let i = 0; i < 4; i++) {
  const line = input[i].trim().split(" ").map(Number);
  const row = [];
  for (let j = 0; j < 4; j++) {
    row.push({ num: line[j * 2], dir: line[j * 2 + 1] - 1 });
  }
  board.push(row);
}

function isInside(x, y) {
  return x >= 0 && x < 4 && y >= 0 && y < 4;
}

// 깊은 복사
function copyMap(map) {
  return JSON.parse(JSON.stringify(map));
}

function findFish(map, num) {
  for (let i = 0; i < 4; i++) {
    for (let j = 0; j < 4; j++) {
      if (map[i][j] !== null && map[i][j].num === num) {
        return [i, j];
      }
    }
  }
  return null;
}

function moveFish(map, sharkX, sharkY) {
  for (let num = 1; num <= 16; num++) {
    const found = findFish(map, num);
    if (found === null) continue; // 먹힌 물고기

    const [x, y] = found;
    const fish = map[x][y];

    for (let k = 0; k < 8; k++) {
      const nd = (fish.dir + k) % 8;
      const nx = x + dx[nd];
      const ny = y + dy[nd];

      if (!isInside(nx, ny)) continue;
      if (nx === sharkX && ny === sharkY) continue;

      fish.dir = nd;
      map[x][y] = map[nx][ny];
      map[nx][ny] = fish;
      break;
    }
  }
}

function printMap(map) {
  console.error(
    map.map((row) => row.map((v) => (v ? v.num : 0)).join(" ")).join("\n")
  );
}

function dfs(prev, x, y, sum) {
  const map = copyMap(prev);

  // 상어가 먹는다
  const food = map[x][y];
  const sharkDir = food.dir;
  sum += food.num;
  map[x][y] = null;

  answer = Math.max(answer, sum);

  moveFish(map, x, y);
  // printMap(map);
  // console.log(x, y, sum);

  // 상어는 최대 3칸
  for (let step = 1; step <= 3; step++) {
    const nx = x + dx[sharkDir] * step;
    const ny = y + dy[sharkDir] * step;

    if (!isInside(nx, ny)) break;
    if (map[nx][ny] === null) continue;

    dfs(map, nx, ny, sum);
  }
}

dfs(board, 0, 0, 0);
console.log(answer);
