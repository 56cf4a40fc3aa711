import java.util.*;

public class Main {
    static int[] dx = {0, -1, -1, 0, 1, 1, 1, 0, -1};
    static int[] dy = {0, 0, -1, -1, -1, 0, 1, 1, 1};

    static class State {
        int[] cell = new int[16];
        int[] dir = new int[17];
        int shark, sharkDir, score;

        State bite(int p) {
            State s = new State();
            s.cell = cell.clone();
            s.dir = dir.clone();
            s.shark = p;
            s.sharkDir = dir[cell[p]];
            s.score = score + cell[p];
            s.cell[p] = 0;
            return s;
        }
        int indexOf(int n) {
            for (int p = 0; p < 16; p++) {
                if (cell[p] == n) {
                    return p;
                }
            }
            return -1;
        }
        void swim() {
            for (int n = 1; n <= 16; n++) {
                int p = indexOf(n);
                if (p < 0) {
                    continue;
                }
                int to = step(p, dir[n]);
                while (to < 0 || to == shark) {
                    dir[n] = dir[n] == 8 ? 1 : dir[n] + 1;
                    to = step(p, dir[n]);
                }
                cell[p] = cell[to];
                cell[to] = n;
            }
        }
    }

    static int step(int p, int d) {
        int x = p / 4 + dx[d];
        int y = p % 4 + dy[d];
        if (x < 0 || y < 0 || x > 3 || y > 3) {
            return -1;
        }
        return x * 4 + y;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        State init = new State();
        for (int p = 0; p < 16; p++) {
            init.cell[p] = in.nextInt();
            init.dir[init.cell[p]] = in.nextInt();
        }
        Queue<State> q = new LinkedList<>();
        q.add(init.bite(0));
        int best = 0;
        while (!q.isEmpty()) {
            State cur = q.poll();
            best = Math.max(best, cur.score);
            cur.swim();
            int p = step(cur.shark, cur.sharkDir);
            while (p >= 0) {
                if (cur.cell[p] != 0) {
                    q.add(cur.bite(p));
                }
                p = step(p, cur.sharkDir);
            }
        }
        System.out.println(best);
    }
}
