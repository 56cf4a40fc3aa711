package boj.gold;

import java.io.*;
import java.util.*;

/**
 * 칸마다 물고기 객체를 두고 빈 칸은 null
 */
public class BOJ_19236_청소년_상어 {

    static class 물고기 {
        int 번호;
        int 방향;

        물고기(int 번호, int 방향) {
            this.번호 = 번호;
            this.방향 = 방향;
        }

        @Override
        public String toString() {
            return 번호 + "(" + 방향 + ")";
        }
    }

    static final int[][] DELTA = {{-1, 0}, {-1, -1}, {0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}};
    static 물고기[][] origin = new 물고기[4][4];

    public static void main(String[] args) throws Exception {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        BufferedWriter bw = new BufferedWriter(new OutputStreamWriter(System.out));

        for (int r = 0; r < 4; r++) {
            String[] line = br.readLine().trim().split(" ");
            for (int c = 0; c < 4; c++) {
                int a = Integer.parseInt(line[c * 2]);
                int b = Integer.parseInt(line[c * 2 + 1]);
                origin[r][c] = new 물고기(a, b - 1);
            }
        }

        int answer = hunt(origin, 0, 0);
        bw.write(answer + "\n");
        bw.flush();
    }

    // (r, c)의 물고기를 먹었을 때 얻을 수 있는 최댓값
    static int hunt(물고기[][] before, int r, int c) {
        물고기[][] sea = deepCopy(before);
        물고기 prey = sea[r][c];
        sea[r][c] = null;

        for (int no = 1; no <= 16; no++) {
            int[] pos = search(sea, no);
            if (pos != null) {
                swim(sea, pos[0], pos[1], r, c);
            }
        }
        // System.err.println(Arrays.deepToString(sea));

        int best = 0;
        int nr = r;
        int nc = c;
        while (true) {
            nr += DELTA[prey.방향][0];
            nc += DELTA[prey.방향][1];
            if (isOut(nr, nc)) break;
            if (sea[nr][nc] == null) continue;
            best = Math.max(best, hunt(sea, nr, nc));
        }
        return prey.번호 + best;
    }

    static void swim(물고기[][] sea, int r, int c, int sharkR, int sharkC) {
        물고기 me = sea[r][c];
        for (int i = 0; i < 8; i++) {
            int tr = r + DELTA[me.방향][0];
            int tc = c + DELTA[me.방향][1];
            if (isOut(tr, tc) || (tr == sharkR && tc == sharkC)) {
                me.방향 = (me.방향 + 1) % 8;
            } else {
                sea[r][c] = sea[tr][tc];
                sea[tr][tc] = me;
                return;
            }
        }
    }

    static int[] search(물고기[][] sea, int no) {
        for (int i = 0; i < 4; i++) {
            for (int j = 0; j < 4; j++) {
                if (sea[i][j] != null && sea[i][j].번호 == no) {
                    return new int[]{i, j};
                }
            }
        }
        return null;
    }

    static 물고기[][] deepCopy(물고기[][] src) {
        물고기[][] dst = new 물고기[4][4];
        for (int i = 0; i < 4; i++) {
            for (int j = 0; j < 4; j++) {
                if (src[i][j] == null) continue;
                dst[i][j] = new 물고기(src[i][j].번호, src[i][j].방향);
            }
        }
        return dst;
    }

    static boolean isOut(int r, int c) {
        return r < 0 || c < 0 || r >= 4 || c >= 4;
    }
}
