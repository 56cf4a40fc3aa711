// A list that loses the eaten fish. A `break` goes on to the next round of a for-each loop.
import java.io.*;
import java.util.*;

public class 청소년상어 {
    static class Fish implements Comparable<Fish> {
        int n, x, y, d;

        Fish(int n, int x, int y, int d) {
            this.n = n;
            this.x = x;
            this.y = y;
            this.d = d;
        }

        @Override
        public int compareTo(Fish o) {
            return this.n - o.n;
        }
    }

    // x: 열, y: 행
    static int[] dx = {0, -1, -1, -1, 0, 1, 1, 1};
    static int[] dy = {-1, -1, 0, 1, 1, 1, 0, -1};

    public static void main(String[] args) throws IOException {
        BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
        BufferedWriter bw = new BufferedWriter(new OutputStreamWriter(System.out));
        ArrayList<Fish> list = new ArrayList<>();
        for (int y = 0; y < 4; y++) {
            StringTokenizer st = new StringTokenizer(br.readLine());
            for (int x = 0; x < 4; x++) {
                int n = Integer.parseInt(st.nextToken());
                int d = Integer.parseInt(st.nextToken());
                list.add(new Fish(n, x, y, d - 1));
            }
        }
        Fish first = list.get(0);
        Collections.sort(list);
        bw.write(search(list, first) + "\n");
        bw.flush();
    }

    static Fish at(ArrayList<Fish> list, int x, int y) {
        for (Fish f : list) {
            if (f.x == x && f.y == y) return f;
        }
        return null;
    }

    // 먹힌 물고기가 곧 상어의 위치와 방향
    static int search(ArrayList<Fish> before, Fish shark) {
        ArrayList<Fish> list = new ArrayList<>();
        for (Fish f : before) {
            if (f.n != shark.n) list.add(new Fish(f.n, f.x, f.y, f.d));
        }

        for (Fish f : list) {
            for (int i = 0; i < 8; i++) {
                int nx = f.x + dx[f.d];
                int ny = f.y + dy[f.d];
                if (nx < 0 || nx >= 4 || ny < 0 || ny >= 4 || (nx == shark.x && ny == shark.y)) {
                    f.d = (f.d + 1) % 8;
                } else {
                    Fish o = at(list, nx, ny);
                    if (o != null) {
                        o.x = f.x;
                        o.y = f.y;
                    }
                    f.x = nx;
                    f.y = ny;
                    break;
                }
            }
        }

        int best = 0;
        for (int i = 1; i <= 3; i++) {
            Fish food = at(list, shark.x + dx[shark.d] * i, shark.y + dy[shark.d] * i);
            if (food != null) {
                best = Math.max(best, search(list, food));
            }
        }
        return shark.n + best;
    }
}
