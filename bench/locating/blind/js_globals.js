var input = require('fs').readFileSync(0, 'utf8').trim().split('\n');
var dr = [0, -1, -1, 0, 1, 1, 1, 0, -1];
var dc = [0, 0, -1, -1, -1, 0, 1, 1, 1];
var num = [];
var dir = [];
var ans = 0;

function dup(a) {
  var b = [];
  for (var i = 0; i < 4; i++) {
    b[i] = a[i].slice();
  }
  return b;
}

function fishPhase() {
  for (var n = 1; n <= 16; n++) {
    var r = -1;
    var c = -1;
    for (var i = 0; i < 4; i++) {
      if (num[i].includes(n)) {
        r = i;
        c = num[i].indexOf(n);
      }
    }
    if (r < 0) continue;
    var d = dir[r][c];
    for (var t = 0; t < 8; t++) {
      var nr = r + dr[d];
      var nc = c + dc[d];
      if (nr >= 0 && nr < 4 && nc >= 0 && nc < 4 && num[nr][nc] != 99) {
        num[r][c] = num[nr][nc];
        dir[r][c] = dir[nr][nc];
        num[nr][nc] = n;
        dir[nr][nc] = d;
        break;
      }
      d++;
      if (d > 8) d = 1;
    }
  }
}

function sharkPhase(r, c, sum) {
  var d = dir[r][c];
  sum += num[r][c];
  num[r][c] = 99;
  if (ans < sum) ans = sum;
  fishPhase();
  num[r][c] = 0;
  for (var k = 1; k <= 3; k++) {
    var nr = r + dr[d] * k;
    var nc = c + dc[d] * k;
    if (nr < 0 || nr > 3 || nc < 0 || nc > 3) break;
    if (num[nr][nc] == 0) continue;
    // 백업 후 복구
    var oldNum = dup(num);
    var oldDir = dup(dir);
    sharkPhase(nr, nc, sum);
    num = oldNum;
    dir = oldDir;
  }
}

for (var i = 0; i < 4; i++) {
  var t = input[i].trim().split(' ').map(Number);
  num[i] = [t[0], t[2], t[4], t[6]];
  dir[i] = [t[1], t[3], t[5], t[7]];
}
sharkPhase(0, 0, 0);
console.log(ans);
