/*
 * 청소년 상어
 * C++ 풀이 하던 습관대로 전역 배열 + 백업/복구
 * arr: 0 = 빈칸, -1 = 상어
 */
var tokens = require('fs').readFileSync(0, 'utf8').trim().split(/\s+/).map(Number);

var dr = [0, -1, -1, 0, 1, 1, 1, 0, -1];
var dc = [0, 0, -1, -1, -1, 0, 1, 1, 1];

var arr = [[], [], [], []];
var fishR = new Array(17).fill(0);
var fishC = new Array(17).fill(0);
var fishD = new Array(17).fill(0);
var dead = new Array(17).fill(false);
var max = 0;

function 입력() {
    var idx = 0;
    for (var r = 0; r < 4; r++) {
        for (var c = 0; c < 4; c++) {
            var n = tokens[idx++];
            arr[r][c] = n;
            fishR[n] = r;
            fishC[n] = c;
            fishD[n] = tokens[idx++];
        }
    }
}

function 물고기이동() {
    for (var n = 1; n <= 16; n++) {
        if (dead[n]) continue;

        var r = fishR[n];
        var c = fishC[n];
        for (var t = 0; t < 8; t++) {
            var nr = r + dr[fishD[n]];
            var nc = c + dc[fishD[n]];

            if (nr >= 0 && nr < 4 && nc >= 0 && nc < 4 && arr[nr][nc] != -1) {
                if (arr[nr][nc] == 0) {
                    // 빈칸
                    arr[r][c] = 0;
                    arr[nr][nc] = n;
                    fishR[n] = nr;
                    fishC[n] = nc;
                } else {
                    // 교환
                    var m = arr[nr][nc];
                    arr[r][c] = m;
                    fishR[m] = r;
                    fishC[m] = c;
                    arr[nr][nc] = n;
                    fishR[n] = nr;
                    fishC[n] = nc;
                }
                break;
            }

            fishD[n]++;
            if (fishD[n] > 8) fishD[n] = 1;
        }
    }
}

function 상어이동(r, c, d, total) {
    if (total > max) max = total;

    var saveArr = arr.map(function (row) { return row.slice(); });
    var saveR = fishR.slice();
    var saveC = fishC.slice();
    var saveD = fishD.slice();

    물고기이동();
    // console.log(arr.join('\n') + '\n');

    for (var i = 1; i < 4; i++) {
        var nr = r + dr[d] * i;
        var nc = c + dc[d] * i;
        if (nr < 0 || nr >= 4 || nc < 0 || nc >= 4) break;

        var n = arr[nr][nc];
        if (n == 0) continue;

        arr[r][c] = 0;
        arr[nr][nc] = -1;
        dead[n] = true;
        상어이동(nr, nc, fishD[n], total + n);
        dead[n] = false;
        arr[nr][nc] = n;
        arr[r][c] = -1;
    }

    // 되돌리기
    arr = saveArr;
    fishR = saveR;
    fishC = saveC;
    fishD = saveD;
}

입력();
var first = arr[0][0];
dead[first] = true;
arr[0][0] = -1;
상어이동(0, 0, fishD[first], first);
console.log(max);
