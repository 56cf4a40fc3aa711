package boj.simulation;

import java.util.Scanner;

public class Main {
    static int[] di = {-1, -1, 0, 1, 1, 1, 0, -1};
    static int[] dj = {0, -1, -1, -1, 0, 1, 1, 1};
    static int res = 0;

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int[][][] a = new int[4][4][2];
        for (int i = 0; i < 4; i++) {
            for (int j = 0; j < 4; j++) {
                a[i][j][0] = sc.nextInt();
                a[i][j][1] = sc.nextInt() - 1;
            }
        }
        int s = a[0][0][0];
        a[0][0][0] = 99;
        back(a, 0, 0, s);
        System.out.println(res);
    }

    static void back(int[][][] a, int si, int sj, int s) {
        for (int n = 1; n <= 16; n++) {
            move(a, n);
        }
        int d = a[si][sj][1];
        for (int k = 1; k <= 4; k++) {
            int ni = si + di[d] * k;
            int nj = sj + dj[d] * k;
            if (ni < 0 || nj < 0 || ni >= 4 || nj >= 4) {
                // 밖으로 나가면 끝
                res = Math.max(res, s);
                return;
            }
            if (a[ni][nj][0] == 0) continue;
            int[][][] b = new int[4][4][];
            for (int i = 0; i < 4; i++) {
                for (int j = 0; j < 4; j++) {
                    b[i][j] = a[i][j].clone();
                }
            }
            int food = b[ni][nj][0];
            b[si][sj][0] = 0;
            b[ni][nj][0] = 99;
            back(b, ni, nj, s + food);
        }
    }

    static void move(int[][][] a, int n) {
        for (int i = 0; i < 4; i++) {
            for (int j = 0; j < 4; j++) {
                if (a[i][j][0] == n) {
                    int[] me = a[i][j];
                    while (true) {
                        int ni = i + di[me[1]];
                        int nj = j + dj[me[1]];
                        if (ni >= 0 && nj >= 0 && ni < 4 && nj < 4 && a[ni][nj][0] != 99) {
                            a[i][j] = a[ni][nj];
                            a[ni][nj] = me;
                            return;
                        }
                        me[1] = (me[1] + 1) % 8;
                    }
                }
            }
        }
    }
}
