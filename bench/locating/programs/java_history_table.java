package samsung;

import java.io.*;
import java.util.StringTokenizer;

public class Main {
	static int[][][] sea = new int[4][4][2]; // [0] 번호, [1] 방향
	static int[][][][] history = new int[17][4][4][2];
	static int[] dy = { -1, -1, 0, 1, 1, 1, 0, -1 };
	static int[] dx = { 0, -1, -1, -1, 0, 1, 1, 1 };
	static int result;

	static void copy(int[][][] from, int[][][] to) {
		for (int y = 0; y < 4; y++) {
			for (int x = 0; x < 4; x++) {
				to[y][x][0] = from[y][x][0];
				to[y][x][1] = from[y][x][1];
			}
		}
	}

	static void swap(int y, int x, int ny, int nx) {
		int t = sea[y][x][0];
		sea[y][x][0] = sea[ny][nx][0];
		sea[ny][nx][0] = t;
		t = sea[y][x][1];
		sea[y][x][1] = sea[ny][nx][1];
		sea[ny][nx][1] = t;
	}

	static void moveAll() {
		loop: for (int k = 1; k < 17; k++) {
			for (int y = 0; y < 4; y++) {
				for (int x = 0; x < 4; x++) {
					if (sea[y][x][0] != k) continue;
					for (int i = 0; i < 8; i++) {
						int d = sea[y][x][1];
						int ny = y + dy[d], nx = x + dx[d];
						if (ny >= 0 && nx >= 0 && ny < 4 && nx < 4 && sea[ny][nx][0] != -1) {
							swap(y, x, ny, nx);
							continue loop;
						}
						sea[y][x][1] = (d + 1) % 8;
					}
				}
			}
		}
	}

	static void backtrack(int depth, int y, int x, int sum) {
		sum += sea[y][x][0];
		int d = sea[y][x][1];
		sea[y][x][0] = -1;
		moveAll();
		sea[y][x][0] = 0;
		copy(sea, history[depth]); // 저장

		boolean isEnd = true;
		for (int i = 1; i <= 3; i++) {
			int ny = y + dy[d] * i, nx = x + dx[d] * i;
			if (ny < 0 || nx < 0 || ny >= 4 || nx >= 4 || sea[ny][nx][0] == 0) continue;
			isEnd = false;
			backtrack(depth + 1, ny, nx, sum);
			copy(history[depth], sea); // 복원
		}
		if (isEnd) {
//			System.out.println("depth " + depth + " sum " + sum);
			result = Math.max(result, sum);
		}
	}

	public static void main(String[] args) throws IOException {
		BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
		BufferedWriter bw = new BufferedWriter(new OutputStreamWriter(System.out));
		for (int y = 0; y < 4; y++) {
			StringTokenizer st = new StringTokenizer(br.readLine());
			for (int x = 0; x < 4; x++) {
				sea[y][x][0] = Integer.parseInt(st.nextToken());
				sea[y][x][1] = Integer.parseInt(st.nextToken()) - 1;
			}
		}
		backtrack(1, 0, 0, 0);
		bw.write(result + "\n");
		bw.flush();
	}
}
