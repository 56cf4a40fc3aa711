const lines = require('fs').readFileSync(0, 'utf8').trim().split('\n');
const dy = [-1, -1, 0, 1, 1, 1, 0, -1];
const dx = [0, -1, -1, -1, 0, 1, 1, 1];

function ahead(p, d, k) {
    const y = Math.floor(p / 4) + dy[d] * k;
    const x = p % 4 + dx[d] * k;
    if (y < 0 || y > 3 || x < 0 || x > 3) {
        return -1;
    }
    return y * 4 + x;
}

function rotateAndMove(s, n) {
    const from = s.cells.indexOf(n);
    if (from === -1) {
        return; // 먹힌 물고기
    }
    let to = ahead(from, s.dirs[n], 1);
    while (to === -1 || to === s.at) {
        s.dirs[n] = (s.dirs[n] + 1) % 8;
        to = ahead(from, s.dirs[n], 1);
    }
    s.cells[from] = s.cells[to];
    s.cells[to] = n;
}

function eat(s, p) {
    const next = {};
    const n = s.cells[p];
    next.cells = s.cells.slice();
    next.dirs = s.dirs.slice();
    next.cells[p] = 0;
    next.at = p;
    next.heading = s.dirs[n];
    next.total = s.total + n;
    return next;
}

function solution() {
    const init = {cells: [], dirs: new Array(17).fill(0), total: 0};
    for (const line of lines) {
        const t = line.trim().split(' ');
        for (let j = 0; j < 8; j += 2) {
            init.cells.push(Number(t[j]));
            init.dirs[Number(t[j])] = Number(t[j + 1]) - 1;
        }
    }
    let best = 0;
    const stack = [eat(init, 0)];
    while (stack.length > 0) {
        const s = stack.pop();
        if (best < s.total) {
            best = s.total;
        }
        for (let n = 1; n <= 16; n++) {
            rotateAndMove(s, n);
        }
        for (let k = 1; k <= 3; k++) {
            const p = ahead(s.at, s.heading, k);
            if (p === -1) {
                break;
            }
            if (s.cells[p] !== 0) {
                stack.push(eat(s, p));
            }
        }
    }
    return best;
}

console.log(solution());
