import java.util.Scanner;

public class Main {
    static final int SHARK = -1;
    static int[][] map = new int[4][4];
    static int[][] info = new int[17][3]; // 행, 열, 방향
    static int[][] delta = {{-1, 0}, {-1, -1}, {0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}};
    static int ans;

    static boolean isIn(int r, int c) {
        return r >= 0 && r < 4 && c >= 0 && c < 4;
    }

    static int[][] deep(int[][] src) {
        int[][] ret = new int[src.length][];
        for (int i = 0; i < src.length; i++) {
            ret[i] = src[i].clone();
        }
        return ret;
    }

    static void fishMove() {
        for (int i = 1; i < 17; i++) {
            int r = info[i][0];
            int c = info[i][1];
            int d = info[i][2];
            if (d < 0) continue;
            for (int k = 0; k < 8; k++) {
                int nr = r + delta[d][0];
                int nc = c + delta[d][1];
                if (isIn(nr, nc) && map[nr][nc] != SHARK) {
                    int o = map[nr][nc];
                    info[o][0] = r;
                    info[o][1] = c;
                    map[r][c] = o;
                    map[nr][nc] = i;
                    info[i] = new int[]{nr, nc, d};
                    break;
                }
                d = (d + 1) % 8;
            }
        }
    }

    static void dfs(int r, int c, int sum) {
        int n = map[r][c];
        int d = info[n][2];
        info[n][2] = -1;
        map[r][c] = SHARK;
        sum += n;
        if (sum > ans) ans = sum;
        fishMove();
        map[r][c] = 0;
        for (int k = 1; k <= 3; k++) {
            int nr = r + delta[d][0] * k;
            int nc = c + delta[d][1] * k;
            if (!isIn(nr, nc) || map[nr][nc] == 0) continue;
            int[][] m = deep(map);
            int[][] f = deep(info);
            dfs(nr, nc, sum);
            map = m;
            info = f;
        }
    }

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        for (int i = 0; i < 4; i++) {
            for (int j = 0; j < 4; j++) {
                int a = sc.nextInt();
                int b = sc.nextInt();
                map[i][j] = a;
                info[a] = new int[]{i, j, b - 1};
            }
        }
        dfs(0, 0, 0);
        System.out.print(ans);
    }
}
