import java.util.Arrays;
import java.util.Scanner;

public class Main {
	static final int SHARK = -1;
	static int[][] map = new int[4][4];
	static int[][] fish = new int[17][4]; // 0:행 1:열 2:방향 3:생존여부
	static int result;

	// 상, 좌상, 좌, 좌하, 하, 우하, 우, 우상
	static int[] dr = { 0, -1, -1, 0, 1, 1, 1, 0, -1 };
	static int[] dc = { 0, 0, -1, -1, -1, 0, 1, 1, 1 };

	public static void main(String[] args) {
		Scanner sc = new Scanner(System.in);
		for (int i = 0; i < 4; i++) {
			for (int j = 0; j < 4; j++) {
				int a = sc.nextInt();
				int b = sc.nextInt();
				map[i][j] = a;
				fish[a] = new int[] { i, j, b, 1 };
			}
		}

		int start = map[0][0];
		fish[start][3] = 0;
		map[0][0] = SHARK;
		solve(0, 0, fish[start][2], start);

		System.out.println(result);
		sc.close();
	}

	private static void solve(int r, int c, int d, int cnt) {
		if (cnt > result) {
			result = cnt;
		}

		// 맵, 물고기 백업
		int[][] tempMap = new int[4][4];
		for (int i = 0; i < 4; i++) {
			System.arraycopy(map[i], 0, tempMap[i], 0, 4);
		}
		int[][] tempFish = new int[17][];
		for (int i = 0; i <= 16; i++) {
			tempFish[i] = Arrays.copyOf(fish[i], 4);
		}

		moveFish();
//		print();

		for (int k = 1; k <= 3; k++) {
			int tr = r + dr[d] * k;
			int tc = c + dc[d] * k;
			if (tr < 0 || tc < 0 || tr >= 4 || tc >= 4)
				break;
			if (map[tr][tc] == 0)
				continue;

			int eat = map[tr][tc];
			map[r][c] = 0;
			map[tr][tc] = SHARK;
			fish[eat][3] = 0;

			solve(tr, tc, fish[eat][2], cnt + eat);

			fish[eat][3] = 1;
			map[tr][tc] = eat;
			map[r][c] = SHARK;
		}

		// 되돌리기
		map = tempMap;
		fish = tempFish;
	}

	private static void moveFish() {
		for (int n = 1; n <= 16; n++) {
			if (fish[n][3] == 0)
				continue;

			int r = fish[n][0];
			int c = fish[n][1];
			for (int t = 0; t < 8; t++) {
				int nr = r + dr[fish[n][2]];
				int nc = c + dc[fish[n][2]];
				if (nr < 0 || nc < 0 || nr >= 4 || nc >= 4 || map[nr][nc] == SHARK) {
					fish[n][2] = fish[n][2] == 8 ? 1 : fish[n][2] + 1;
					continue;
				}

				int other = map[nr][nc];
				if (other > 0) {
					fish[other][0] = r;
					fish[other][1] = c;
				}
				fish[n][0] = nr;
				fish[n][1] = nc;
				map[r][c] = other;
				map[nr][nc] = n;
				break;
			}
		}
	}

	private static void print() {
		for (int[] row : map) {
			System.out.println(Arrays.toString(row));
		}
		System.out.println("=========");
	}
}
