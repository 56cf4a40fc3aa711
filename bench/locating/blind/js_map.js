const raw = require('fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);
const dx = [0, -1, -1, 0, 1, 1, 1, 0, -1];
const dy = [0, 0, -1, -1, -1, 0, 1, 1, 1];

function whoIsAt(school, x, y) {
    for(const [id, f] of school) {
        if(f.x===x && f.y===y) {
            return id;
        }
    }
    return 0;
}

function canGo(x, y, shark) {
    if(x<0 || x>=4 || y<0 || y>=4) {
        return false;
    }
    if(x===shark.x && y===shark.y) {
        return false;
    }
    return true;
}

function flow(school, shark) {
    for(let id = 1; id<=16; id++) {
        if(!school.has(id)) {
            continue;
        }
        const f = school.get(id);
        while(!canGo(f.x+dx[f.d], f.y+dy[f.d], shark)) {
            f.d = f.d%8+1;
        }
        const nx = f.x+dx[f.d];
        const ny = f.y+dy[f.d];
        const other = whoIsAt(school, nx, ny);
        if(other!==0) {
            school.get(other).x = f.x;
            school.get(other).y = f.y;
        }
        f.x = nx;
        f.y = ny;
    }
}

// id 번 물고기를 먹었을 때 얻는 최대 점수
function getMax(prev, id) {
    const school = new Map();
    for(const [k, f] of prev) {
        school.set(k, {...f});
    }
    const shark = school.get(id);
    school.delete(id);
    flow(school, shark);
    const scores = [0];
    for(let k = 1; k<=3; k++) {
        const t = whoIsAt(school, shark.x+dx[shark.d]*k, shark.y+dy[shark.d]*k);
        if(t!==0) {
            scores.push(getMax(school, t));
        }
    }
    return id+Math.max(...scores);
}

const all = new Map();
for(let i = 0; i<16; i++) {
    const x = Math.floor(i/4);
    const y = i%4;
    all.set(raw[2*i], {x, y, d: raw[2*i+1]});
}
console.log(getMax(all, raw[0]));
