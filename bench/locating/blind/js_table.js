const nums = require('fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
const DIR = [null, [-1, 0], [-1, -1], [0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1]];
const EMPTY = 0;
const SHARK = -1;
let max = 0;

function isOut(r, c) {
  return r<0 || c<0 || r>=4 || c>=4;
}

function swim(map, fish) {
  for(let i = 1; i<=16; i++) {
    const f = fish[i];
    if(!f.alive) {
      continue;
    }
    for(let t = 0; t<8; t++) {
      const nr = f.r+DIR[f.d][0];
      const nc = f.c+DIR[f.d][1];
      if(isOut(nr, nc) || map[nr][nc]===SHARK) {
        f.d = f.d%8+1;
        continue;
      }
      if(map[nr][nc]===EMPTY) {
        // 빈 칸
        map[f.r][f.c] = EMPTY;
      } else {
        const other = map[nr][nc];
        fish[other].r = f.r;
        fish[other].c = f.c;
        map[f.r][f.c] = other;
      }
      map[nr][nc] = i;
      f.r = nr;
      f.c = nc;
      break;
    }
  }
}

function hunt(oldMap, oldFish, r, c, score) {
  const map = JSON.parse(JSON.stringify(oldMap));
  const fish = JSON.parse(JSON.stringify(oldFish));
  const n = map[r][c];
  const [dr, dc] = DIR[fish[n].d];
  fish[n].alive = false;
  map[r][c] = SHARK;
  score+=n;
  if(score>max) {
    max = score;
  }
  swim(map, fish);
  map[r][c] = EMPTY;
  for(let nr = r+dr, nc = c+dc; !isOut(nr, nc); nr+=dr, nc+=dc) {
    if(map[nr][nc]!==EMPTY) {
      hunt(map, fish, nr, nc, score);
    }
  }
}

function main() {
  const map = [[], [], [], []];
  const fish = new Array(17).fill(null);
  let p = 0;
  for(let r = 0; r<4; r++) {
    for(let c = 0; c<4; c++) {
      const n = nums[p++];
      const d = nums[p++];
      map[r][c] = n;
      fish[n] = {r, c, d, alive: true};
    }
  }
  hunt(map, fish, 0, 0, 0);
  console.log(max);
}

main();
