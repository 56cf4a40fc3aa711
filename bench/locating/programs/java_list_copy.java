package baekjoon.simulation;

import java.io.*;
import java.util.*;

public class Main {
    static class Fish {
        int x, y, id, dir;
        boolean isAlive;

        Fish(int x, int y, int id, int dir, boolean isAlive) {
            this.x = x;
            this.y = y;
            this.id = id;
            this.dir = dir;
            this.isAlive = isAlive;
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
                arr[i][j] = Integer.parseInt(st.nextToken());
                fishes.add(new Fish(i, j, arr[i][j], Integer.parseInt(st.nextToken()) - 1, true));
            }
        }
        Fish f = fishes.get(0);
        Collections.sort(fishes, (o1, o2) -> o1.id - o2.id);

        // (0, 0) 먹고 시작
        f.isAlive = false;
        arr[0][0] = -1;
        dfs(arr, fishes, 0, 0, f.dir, f.id);
        System.out.println(maxSum);
    }

    static void dfs(int[][] arr, List<Fish> fishes, int x, int y, int dir, int sum) {
        maxSum = Math.max(maxSum, sum);
        for (Fish f : fishes) moveFish(f, arr, fishes);
//        System.out.println(Arrays.deepToString(arr));

        for (int dist = 1; dist < 4; dist++) {
            int nx = x + dx[dir] * dist;
            int ny = y + dy[dir] * dist;
            if (0 <= nx && nx < 4 && 0 <= ny && ny < 4 && arr[nx][ny] > 0) {
                int[][] arrCopy = new int[4][];
                for (int i = 0; i < 4; i++) arrCopy[i] = arr[i].clone();
                List<Fish> copies = new ArrayList<>();
                for (Fish e : fishes) copies.add(new Fish(e.x, e.y, e.id, e.dir, e.isAlive));

                Fish f = copies.get(arr[nx][ny] - 1);
                f.isAlive = false;
                arrCopy[x][y] = 0;
                arrCopy[nx][ny] = -1;
                dfs(arrCopy, copies, nx, ny, f.dir, sum + f.id);
            }
        }
    }

    static void moveFish(Fish fish, int[][] arr, List<Fish> fishes) {
        if (!fish.isAlive) return;
        for (int i = 0; i < 8; i++) {
            int nd = (fish.dir + i) % 8;
            int nx = fish.x + dx[nd];
            int ny = fish.y + dy[nd];
            if (nx < 0 || nx >= 4 || ny < 0 || ny >= 4 || arr[nx][ny] == -1) continue;

            if (arr[nx][ny] == 0) { // 빈 칸
                arr[fish.x][fish.y] = 0;
                fish.x = nx;
                fish.y = ny;
            } else { // 다른 물고기
                Fish temp = fishes.get(arr[nx][ny] - 1);
                temp.x = fish.x;
                temp.y = fish.y;
                arr[fish.x][fish.y] = temp.id;
                fish.x = nx;
                fish.y = ny;
            }
            arr[nx][ny] = fish.id;
            fish.dir = nd;
            return;
        }
    }
}
