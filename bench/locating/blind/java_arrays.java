import java.io.*;
import java.util.*;

public class Main {
  static int[][] board = new int[4][4];
  static int[] fx = new int[17], fy = new int[17], fd = new int[17];
  static boolean[] gone = new boolean[17];
  static int[] mx = {0, -1, -1, -1, 0, 1, 1, 1};
  static int[] my = {-1, -1, 0, 1, 1, 1, 0, -1};
  static int maxSum;

  public static void main(String[] args) throws IOException {
    StreamTokenizer st = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
    for (int y = 0; y < 4; y++) {
      for (int x = 0; x < 4; x++) {
        st.nextToken();
        int n = (int) st.nval;
        st.nextToken();
        fd[n] = (int) st.nval - 1;
        fx[n] = x;
        fy[n] = y;
        board[y][x] = n;
      }
    }
    int n = board[0][0];
    gone[n] = true;
    solve(0, 0, fd[n], n);
    System.out.println(maxSum);
  }

  static void solve(int x, int y, int d, int sum) {
    maxSum = Math.max(maxSum, sum);
    int[] bx = fx.clone();
    int[] by = fy.clone();
    int[] bd = fd.clone();
    for (int n = 1; n <= 16; n++) {
      if (gone[n]) continue;
      int nd = fd[n];
      for (int i = 0; i < 8; i++) {
        nd = (fd[n] + i) % 8;
        int nx = fx[n] + mx[nd];
        int ny = fy[n] + my[nd];
        if (nx < 0 || ny < 0 || nx > 3 || ny > 3) continue;
        if (nx == x && ny == y) continue;
        int o = board[ny][nx];
        board[fy[n]][fx[n]] = o;
        board[ny][nx] = n;
        fx[o] = fx[n];
        fy[o] = fy[n];
        fx[n] = nx;
        fy[n] = ny;
        fd[n] = nd;
        break;
      }
    }
    for (int i = 1; i < 4; i++) {
      int tx = x + mx[d] * i;
      int ty = y + my[d] * i;
      if (tx < 0 || ty < 0 || tx > 3 || ty > 3) break;
      int t = board[ty][tx];
      if (gone[t]) continue;
      gone[t] = true;
      solve(tx, ty, fd[t], sum + t);
      gone[t] = false;
    }
    // 되돌리기
    fx = bx;
    fy = by;
    fd = bd;
    for (int n = 1; n <= 16; n++) {
      board[fy[n]][fx[n]] = n;
    }
  }
}
