// A static grid, and a map from each living fish to {row, column, direction}. Both are swapped back.
import java.util.*;

public class Main {
  static int[] dr = {-1, -1, 0, 1, 1, 1, 0, -1};
  static int[] dc = {0, -1, -1, -1, 0, 1, 1, 1};
  static int[][] map = new int[4][4];
  static HashMap<Integer, int[]> fish = new HashMap<>();

  public static void main(String[] args) {
    Scanner sc = new Scanner(System.in);
    for (int i = 0; i < 16; i++) {
      int a = sc.nextInt();
      int b = sc.nextInt();
      map[i / 4][i % 4] = a;
      fish.put(a, new int[] {i / 4, i % 4, b - 1});
    }
    System.out.println(eat(0, 0));
  }

  static int eat(int r, int c) {
    int[][] oldMap = map;
    HashMap<Integer, int[]> oldFish = fish;
    map = Arrays.stream(oldMap).map(int[]::clone).toArray(int[][]::new);
    fish = new HashMap<>();
    for (int key : oldFish.keySet()) {
      fish.put(key, oldFish.get(key).clone());
    }

    int num = map[r][c];
    int d = fish.remove(num)[2];
    map[r][c] = 0;
    for (int n = 1; n <= 16; n++) {
      if (fish.containsKey(n)) move(n, r, c);
    }
    int best = 0;
    for (int nr = r + dr[d], nc = c + dc[d]; inRange(nr, nc); nr += dr[d], nc += dc[d]) {
      if (map[nr][nc] != 0) best = Math.max(best, eat(nr, nc));
    }
    map = oldMap;
    fish = oldFish;
    return num + best;
  }

  static void move(int n, int sr, int sc) {
    int[] cur = fish.get(n);
    int d = cur[2];
    while (!inRange(cur[0] + dr[d], cur[1] + dc[d]) || (cur[0] + dr[d] == sr && cur[1] + dc[d] == sc)) {
      d = (d + 1) % 8;
    }
    int nr = cur[0] + dr[d];
    int nc = cur[1] + dc[d];
    int other = map[nr][nc];
    if (other != 0) fish.put(other, new int[] {cur[0], cur[1], fish.get(other)[2]});
    fish.put(n, new int[] {nr, nc, d});
    map[cur[0]][cur[1]] = other;
    map[nr][nc] = n;
  }

  static boolean inRange(int r, int c) {
    return 0 <= r && r < 4 && 0 <= c && c < 4;
  }
}
