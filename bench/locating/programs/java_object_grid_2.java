package 백준.삼성기출;

import java.util.Scanner;

public class Main {

	static class Cell {
		int no;
		int d;

		public Cell(int no, int d) {
			super();
			this.no = no;
			this.d = d;
		}

		@Override
		public String toString() {
			return "[" + no + "," + d + "]";
		}
	}

	static int[][] deltas = { {}, { -1, 0 }, { -1, -1 }, { 0, -1 }, { 1, -1 }, { 1, 0 }, { 1, 1 }, { 0, 1 }, { -1, 1 } };
	static Cell[][] map = new Cell[4][4];
	static int ans;

	public static void main(String[] args) {
		Scanner sc = new Scanner(System.in);
		for (int r = 0; r < 4; r++) {
			for (int c = 0; c < 4; c++) {
				map[r][c] = new Cell(sc.nextInt(), sc.nextInt());
			}
		} // 입력 끝
		play(copy(map), 0, 0, 0);
		System.out.println(ans);
		sc.close();
	}

	private static void play(Cell[][] cur, int r, int c, int sum) {
		Cell food = cur[r][c];
		cur[r][c] = null;
		sum += food.no;
		if (ans < sum) ans = sum;

		for (int no = 1; no <= 16; no++) {
			int p = find(cur, no);
			if (p >= 0 && cur[p / 4][p % 4] != null) swim(cur, p / 4, p % 4, r, c);
		}
//		for (Cell[] row : cur) System.out.println(Arrays.toString(row));

		while (true) {
			r += deltas[food.d][0];
			c += deltas[food.d][1];
			if (!isIn(r, c)) break;
			if (cur[r][c] == null) continue;
			play(copy(cur), r, c, sum);
		}
	}

	private static int find(Cell[][] cur, int no) {
		for (int p = 0; p < 16; p++) {
			if (cur[p / 4][p % 4] != null && cur[p / 4][p % 4].no == no) return p;
		}
		return -1;
	}

	private static void swim(Cell[][] cur, int r, int c, int sr, int sc) {
		Cell me = cur[r][c];
		int d = me.d;
		while (true) {
			int nr = r + deltas[d][0];
			int nc = c + deltas[d][1];
			if (isIn(nr, nc) && !(nr == sr && nc == sc)) {
				me.d = d;
				cur[r][c] = cur[nr][nc];
				cur[nr][nc] = me;
				break;
			}
			if (++d > 8) d = 1; // 반시계 45도
		}
	}

	private static Cell[][] copy(Cell[][] src) {
		Cell[][] dst = new Cell[4][4];
		for (int r = 0; r < 4; r++) {
			for (int c = 0; c < 4; c++) {
				if (src[r][c] != null) dst[r][c] = new Cell(src[r][c].no, src[r][c].d);
			}
		}
		return dst;
	}

	private static boolean isIn(int r, int c) {
		return r >= 0 && r < 4 && c >= 0 && c < 4;
	}
}
