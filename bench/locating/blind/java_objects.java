import java.util.*;

public class Main {
    static class Fish {
        int x, y, dir;
        boolean alive;
        Fish(int x, int y, int dir, boolean alive) {
            this.x = x;
            this.y = y;
            this.dir = dir;
            this.alive = alive;
        }
    }
    static int[] dx = {-1, -1, 0, 1, 1, 1, 0, -1};
    static int[] dy = {0, -1, -1, -1, 0, 1, 1, 1};
    static int max = 0;

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int[][] map = new int[4][4];
        Fish[] fish = new Fish[17];
        for (int i = 0; i < 4; i++) {
            for (int j = 0; j < 4; j++) {
                map[i][j] = sc.nextInt();
                fish[map[i][j]] = new Fish(i, j, sc.nextInt() - 1, true);
            }
        }
        dfs(map, fish, 0, 0, 0);
        System.out.println(max);
    }

    static void dfs(int[][] om, Fish[] of, int x, int y, int sum) {
        int[][] map = new int[4][];
        Fish[] fish = new Fish[17];
        for (int i = 0; i < 4; i++) {
            map[i] = om[i].clone();
        }
        for (int i = 1; i <= 16; i++) {
            fish[i] = new Fish(of[i].x, of[i].y, of[i].dir, of[i].alive);
        }
        int n = map[x][y];
        int d = fish[n].dir;
        fish[n].alive = false;
        map[x][y] = 0;
        max = Math.max(max, sum + n);
        move(map, fish, x, y);
        for (int k = 1; k < 4; k++) {
            int nx = x + dx[d] * k;
            int ny = y + dy[d] * k;
            if (nx >= 0 && nx < 4 && ny >= 0 && ny < 4 && map[nx][ny] > 0) {
                dfs(map, fish, nx, ny, sum + n);
            }
        }
    }
    // 물고기 이동
    static void move(int[][] map, Fish[] fish, int sx, int sy) {
        for (int i = 1; i <= 16; i++) {
            Fish f = fish[i];
            if (!f.alive) continue;
            for (int k = 0; k < 8; k++) {
                int nd = (f.dir + k) % 8;
                int nx = f.x + dx[nd];
                int ny = f.y + dy[nd];
                if (nx < 0 || nx > 3 || ny < 0 || ny > 3 || (nx == sx && ny == sy)) continue;
                int t = map[nx][ny];
                if (t > 0) {
                    fish[t].x = f.x;
                    fish[t].y = f.y;
                }
                map[f.x][f.y] = t;
                map[nx][ny] = i;
                f.x = nx;
                f.y = ny;
                f.dir = nd;
                break;
            }
        }
    }
}
