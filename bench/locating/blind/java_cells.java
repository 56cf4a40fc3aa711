import java.io.*;

class Fish {
  int no, d;
  Fish(int no, int d) {
    this.no = no;
    this.d = d;
  }
}

public class Main {
  static int[] dy = {-1, -1, 0, 1, 1, 1, 0, -1};
  static int[] dx = {0, -1, -1, -1, 0, 1, 1, 1};
  static int answer;

  public static void main(String[] args) throws Exception {
    BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
    Fish[][] sea = new Fish[4][4];
    for (int i = 0; i < 4; i++) {
      String[] s = br.readLine().split(" ");
      for (int j = 0; j < 4; j++) {
        sea[i][j] = new Fish(Integer.parseInt(s[2 * j]), Integer.parseInt(s[2 * j + 1]) - 1);
      }
    }
    search(sea, 0, 0, 0);
    System.out.println(answer);
  }

  static void search(Fish[][] before, int y, int x, int total) {
    Fish[][] sea = new Fish[4][4];
    for (int i = 0; i < 4; i++) {
      for (int j = 0; j < 4; j++) {
        if (before[i][j] != null) {
          sea[i][j] = new Fish(before[i][j].no, before[i][j].d);
        }
      }
    }
    Fish prey = sea[y][x];
    sea[y][x] = null;
    total += prey.no;
    answer = Math.max(answer, total);
    for (int n = 1; n <= 16; n++) {
      int p = find(sea, n);
      if (p == -1) continue;
      int fy = p / 4;
      int fx = p % 4;
      Fish f = sea[fy][fx];
      while (out(fy + dy[f.d], fx + dx[f.d]) || (fy + dy[f.d] == y && fx + dx[f.d] == x)) {
        f.d = (f.d + 1) % 8;
      }
      sea[fy][fx] = sea[fy + dy[f.d]][fx + dx[f.d]];
      sea[fy + dy[f.d]][fx + dx[f.d]] = f;
    }
    // System.out.println(y + " " + x + " " + total);
    for (int k = 1; k <= 3; k++) {
      int ny = y + dy[prey.d] * k;
      int nx = x + dx[prey.d] * k;
      if (out(ny, nx)) break;
      if (sea[ny][nx] != null) search(sea, ny, nx, total);
    }
  }

  static int find(Fish[][] sea, int n) {
    for (int p = 0; p < 16; p++) {
      if (sea[p / 4][p % 4] != null && sea[p / 4][p % 4].no == n) return p;
    }
    return -1;
  }

  static boolean out(int y, int x) {
    return y < 0 || x < 0 || y >= 4 || x >= 4;
  }
}
