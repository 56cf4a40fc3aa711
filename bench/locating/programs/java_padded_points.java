import java.awt.Point;
import java.io.*;
import java.util.*;

public class 청소년상어_19236 {
    static final int WALL = -2, SHARK = -1, BLANK = 0;
    static final int[] DX = {0, -1, -1, 0, 1, 1, 1, 0, -1};
    static final int[] DY = {0, 0, -1, -1, -1, 0, 1, 1, 1};

    // 깊이별 저장소
    static int[][][] savedBoard = new int[17][6][6];
    static int[][] savedDir = new int[17][17];

    static int[][] board = new int[6][6];
    static int[] dirs = new int[17];
    static int max = Integer.MIN_VALUE;

    public static void main(String[] args) throws IOException {
        input();
        go(1, 1, 1, 0);
        StringBuilder sb = new StringBuilder();
        sb.append(max);
        System.out.println(sb);
    }

    static void input() throws IOException {
        StreamTokenizer st = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));
        for (int[] row : board) Arrays.fill(row, WALL);
        for (int i = 1; i <= 4; i++) {
            for (int j = 1; j <= 4; j++) {
                st.nextToken();
                board[i][j] = (int) st.nval;
                st.nextToken();
                dirs[board[i][j]] = (int) st.nval;
            }
        }
    }

    static void save(int depth) {
        for (int i = 0; i < 6; i++) {
            for (int j = 0; j < 6; j++) {
                savedBoard[depth][i][j] = board[i][j];
            }
        }
        for (int i = 1; i <= 16; i++) savedDir[depth][i] = dirs[i];
    }

    static void load(int depth) {
        for (int i = 0; i < 6; i++) {
            for (int j = 0; j < 6; j++) {
                board[i][j] = savedBoard[depth][i][j];
            }
        }
        for (int i = 1; i <= 16; i++) dirs[i] = savedDir[depth][i];
    }

    static Point locate(int n) {
        for (int i = 1; i <= 4; i++) {
            for (int j = 1; j <= 4; j++) {
                if (board[i][j] == n) return new Point(i, j);
            }
        }
        return null;
    }

    static void fishTurn() {
        for (int n = 1; n <= 16; n++) {
            Point p = locate(n);
            if (p == null) continue; // 잡아먹힘

            int d = dirs[n];
            while (board[p.x + DX[d]][p.y + DY[d]] < BLANK) {
                d = d % 8 + 1;
            }
            dirs[n] = d;
            board[p.x][p.y] = board[p.x + DX[d]][p.y + DY[d]];
            board[p.x + DX[d]][p.y + DY[d]] = n;
        }
    }

    static void go(int depth, int x, int y, int score) {
        int food = board[x][y];
        int sd = dirs[food];
        score += food;
        board[x][y] = SHARK;

        fishTurn();
        board[x][y] = BLANK;

        // 상어가 갈 수 있는 후보
        List<Point> cand = new ArrayList<>();
        int cx = x + DX[sd];
        int cy = y + DY[sd];
        while (board[cx][cy] != WALL) {
            if (board[cx][cy] != BLANK) cand.add(new Point(cx, cy));
            cx += DX[sd];
            cy += DY[sd];
        }
        //System.out.println(depth + " " + cand);

        max = Math.max(max, score);
        save(depth);
        for (Point to : cand) {
            go(depth + 1, to.x, to.y, score);
            load(depth);
        }
    }
}
