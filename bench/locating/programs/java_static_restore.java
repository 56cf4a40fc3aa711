package algo.day0412;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.StringTokenizer;

/*
 * 청소년 상어
 * 1. 먹는다 2. 물고기 이동 3. 상어 이동(dfs) 4. 되돌리기
 */
public class Main {
	static int[][] map;
	static int[][] fish; // 0:행 1:열 2:방향 3:죽었으면 1
	static int max = Integer.MIN_VALUE;
	static int[] di = { -1, -1, 0, 1, 1, 1, 0, -1 };
	static int[] dj = { 0, -1, -1, -1, 0, 1, 1, 1 };

	public static void main(String[] args) throws Exception {
		BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
		map = new int[4][4];
		fish = new int[17][4];
		for (int i = 0; i < 4; i++) {
			StringTokenizer st = new StringTokenizer(in.readLine(), " ");
			for (int j = 0; j < 4; j++) {
				int n = Integer.parseInt(st.nextToken());
				int d = Integer.parseInt(st.nextToken()) - 1;
				map[i][j] = n;
				fish[n] = new int[] { i, j, d, 0 };
			}
		}
		dfs(0, 0, 0);
		System.out.print(max);
	}

	static void dfs(int si, int sj, int cnt) {
		int[][] tmpMap = new int[4][4];
		for (int i = 0; i < 4; i++)
			System.arraycopy(map[i], 0, tmpMap[i], 0, 4);
		int[][] tmpFish = fish.clone();
		for (int i = 1; i <= 16; i++)
			tmpFish[i] = fish[i].clone();

		int n = map[si][sj];
		int sd = fish[n][2];
		fish[n][3] = 1;
		map[si][sj] = 0;
		max = Math.max(max, cnt + n);

		fishMove(si, sj);
		// System.out.println(si + " " + sj + " " + cnt);

		for (int k = 1; k <= 3; k++) {
			int ni = si + di[sd] * k;
			int nj = sj + dj[sd] * k;
			if (ni < 0 || nj < 0 || ni > 3 || nj > 3) break;
			if (map[ni][nj] != 0) {
				dfs(ni, nj, cnt + n);
			}
		}

		map = tmpMap;
		fish = tmpFish;
	}

	static void fishMove(int si, int sj) {
		for (int n = 1; n <= 16; n++) {
			int[] f = fish[n];
			if (f[3] == 1) continue;
			for (int t = 0; t < 8; t++, f[2] = (f[2] + 1) % 8) {
				int ni = f[0] + di[f[2]];
				int nj = f[1] + dj[f[2]];
				if (ni < 0 || nj < 0 || ni > 3 || nj > 3) continue;
				if (ni == si && nj == sj) continue;
				int o = map[ni][nj];
				fish[o][0] = f[0];
				fish[o][1] = f[1];
				map[f[0]][f[1]] = o;
				map[ni][nj] = n;
				f[0] = ni;
				f[1] = nj;
				break;
			}
		}
	}
}
