package 백준.시뮬레이션;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.StringTokenizer;

public class 청소년상어 {

    static class Fish implements Comparable<Fish> {
        int id, x, y, dir;
        boolean isAlive;

        Fish(int id, int x, int y, int dir, boolean isAlive) {
            this.id = id;
            this.x = x;
            this.y = y;
            this.dir = dir;
            this.isAlive = isAlive;
        }

        @Override
        public int compareTo(Fish o) {
            return this.id - o.id;
        }
    }

    static int[] dx = {-1, -1, 0, 1, 1, 1, 0, -1};
    static int[] dy = {0, -1, -1, -1, 0, 1, 1, 1};
    static int maxSum = 0;

    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        int[][] arr = new int[4][4];
        List<Fish> fishes = new ArrayList<>();

        for (int i = 0; i < 4; i++) {
            StringTokenizer st = new StringTokenizer(br.readLine());
            for (int j = 0; j < 4; j++) {
                int id = Integer.parseInt(st.nextToken());
                int dir = Integer.parseInt(st.nextToken()) - 1;
                fishes.add(new Fish(id, i, j, dir, true));
                arr[i][j] = id;
            }
        }
        // 번호 순으로 정렬
        Collections.sort(fishes);

        Fish first = fishes.get(arr[0][0] - 1);
        first.isAlive = false;
        arr[0][0] = -1;

        dfs(arr, fishes, 0, 0, first.dir, first.id);
        System.out.println(maxSum);
    }

    static void dfs(int[][] arr, List<Fish> fishes, int sx, int sy, int sdir, int sum) {
        maxSum = Math.max(maxSum, sum);

        for (Fish fish : fishes) {
            if (fish.isAlive) moveFish(fish, arr, fishes);
        }

        for (int dist = 1; dist < 4; dist++) {
            int nx = sx + dx[sdir] * dist;
            int ny = sy + dy[sdir] * dist;
            if (!isIn(nx, ny) || arr[nx][ny] == 0) continue;

            int[][] arrCopy = copyArr(arr);
            List<Fish> fishCopy = copyFishes(fishes);

            Fish target = fishCopy.get(arr[nx][ny] - 1);
            target.isAlive = false;
            arrCopy[sx][sy] = 0;
            arrCopy[nx][ny] = -1;
            // System.out.println("먹은 물고기 : " + target.id);
            dfs(arrCopy, fishCopy, nx, ny, target.dir, sum + target.id);
        }
    }

    static void moveFish(Fish fish, int[][] arr, List<Fish> fishes) {
        for (int i = 0; i < 8; i++) {
            int nd = (fish.dir + i) % 8;
            int nx = fish.x + dx[nd];
            int ny = fish.y + dy[nd];

            if (isIn(nx, ny) && arr[nx][ny] > -1) {
                arr[fish.x][fish.y] = arr[nx][ny];
                if (arr[nx][ny] != 0) {
                    Fish temp = fishes.get(arr[nx][ny] - 1);
                    temp.x = fish.x;
                    temp.y = fish.y;
                }
                fish.x = nx;
                fish.y = ny;
                fish.dir = nd;
                arr[nx][ny] = fish.id;
                return;
            }
        }
    }

    static boolean isIn(int x, int y) {
        return x >= 0 && x < 4 && y >= 0 && y < 4;
    }

    static int[][] copyArr(int[][] arr) {
        int[][] temp = new int[4][];
        for (int i = 0; i < 4; i++) {
            temp[i] = arr[i].clone();
        }
        return temp;
    }

    // 깊은 복사
    static List<Fish> copyFishes(List<Fish> fishes) {
        List<Fish> temp = new ArrayList<>();
        for (Fish e : fishes) {
            temp.add(new Fish(e.id, e.x, e.y, e.dir, e.isAlive));
        }
        return temp;
    }
}
