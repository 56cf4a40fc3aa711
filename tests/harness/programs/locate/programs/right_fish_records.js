// Only records of the fish, in a class, with the states that are still to play in a queue.
const numbers = require('fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
const DY = [0, -1, -1, 0, 1, 1, 1, 0, -1];
const DX = [0, 0, -1, -1, -1, 0, 1, 1, 1];

class Sea {
  constructor(fishes, score) {
    this.fishes = fishes.map((fish) => Object.assign({}, fish));
    this.score = score;
  }

  at(y, x) {
    return this.fishes.find((fish) => !fish.dead && fish.y === y && fish.x === x);
  }

  eat(y, x) {
    this.shark = this.at(y, x);
    this.shark.dead = true;
    this.score += this.shark.id;
    return this;
  }

  move(fish) {
    const y = fish.y + DY[fish.dir];
    const x = fish.x + DX[fish.dir];
    if (y < 0 || x < 0 || y > 3 || x > 3 || (y === this.shark.y && x === this.shark.x)) {
      fish.dir = (fish.dir % 8) + 1;
      this.move(fish);
      return;
    }
    const other = this.at(y, x);
    if (other) {
      other.y = fish.y;
      other.x = fish.x;
    }
    fish.y = y;
    fish.x = x;
  }
}

const fishes = [];
for (let i = 0; i < 16; i++) {
  const id = numbers[2 * i];
  fishes[id - 1] = { id, y: Math.floor(i / 4), x: i % 4, dir: numbers[2 * i + 1], dead: false };
}
const queue = [new Sea(fishes, 0).eat(0, 0)];
let best = 0;
while (queue.length) {
  const sea = queue.shift();
  best = Math.max(best, sea.score);
  sea.fishes.filter((fish) => !fish.dead).forEach((fish) => sea.move(fish));
  const { y, x, dir } = sea.shark;
  for (let k = 1; k <= 3; k++) {
    if (!sea.at(y + DY[dir] * k, x + DX[dir] * k)) continue;
    queue.push(new Sea(sea.fishes, sea.score).eat(y + DY[dir] * k, x + DX[dir] * k));
  }
}
console.log(best);
