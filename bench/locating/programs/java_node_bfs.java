package boj.gold;

import java.util.*;

public class Main {
    static final int SIZE = 4;
    // 8번 방향은 0번으로
    static final int[] DR = {-1, -1, -1, 0, 1, 1, 1, 0};
    static final int[] DC = {1, 0, -1, -1, -1, 0, 1, 1};

    static class Node {
        int[] grid = new int[16];
        int[] dirs = new int[17];
        int shark, sharkDir, score;

        Node next(int pos) {
            Node n = new Node();
            n.grid = Arrays.copyOf(grid, 16);
            n.dirs = Arrays.copyOf(dirs, 17);
            n.shark = pos;
            n.sharkDir = dirs[grid[pos]];
            n.score = score + grid[pos];
            n.grid[pos] = 0;
            return n;
        }

        void moveFishes() {
            boolean[] moved = new boolean[17];
            while (true) {
                // 아직 안 움직인 가장 작은 물고기
                int p = -1;
                for (int i = 0; i < 16; i++) {
                    if (grid[i] == 0 || moved[grid[i]]) continue;
                    if (p == -1 || grid[i] < grid[p]) p = i;
                }
                if (p == -1) return;
                int id = grid[p];
                moved[id] = true;

                int to = step(p, dirs[id]);
                while (to == -1 || to == shark) {
                    dirs[id] = (dirs[id] + 1) % 8;
                    to = step(p, dirs[id]);
                }
                grid[p] = grid[to];
                grid[to] = id;
            }
        }

        List<Integer> targets() {
            List<Integer> list = new ArrayList<>();
            for (int p = step(shark, sharkDir); p != -1; p = step(p, sharkDir)) {
                if (grid[p] > 0) list.add(p);
            }
            return list;
        }
    }

    static int step(int p, int d) {
        int r = p / SIZE + DR[d];
        int c = p % SIZE + DC[d];
        if (r < 0 || c < 0 || r >= SIZE || c >= SIZE) return -1;
        return r * SIZE + c;
    }

    public static void main(String[] args) {
        Scanner scan = new Scanner(System.in);
        Node root = new Node();
        for (int i = 0; i < 16; i++) {
            root.grid[i] = scan.nextInt();
            root.dirs[root.grid[i]] = scan.nextInt() % 8;
        }

        int answer = 0;
        Queue<Node> queue = new LinkedList<>();
        queue.offer(root.next(0));
        while (!queue.isEmpty()) {
            Node now = queue.poll();
            answer = Math.max(answer, now.score);
            now.moveFishes();
            //System.out.println(Arrays.toString(now.grid));
            for (int p : now.targets()) {
                queue.offer(now.next(p));
            }
        }
        System.out.println(answer);
    }
}
