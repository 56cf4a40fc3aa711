package 백준;

import java.io.*;
import java.util.StringTokenizer;

class 청소년상어 {
	static int[] dr = {0, -1, -1, 0, 1, 1, 1, 0, -1};
	static int[] dc = {0, 0, -1, -1, -1, 0, 1, 1, 1};
	static int result;

	public static void main(String[] args) throws IOException {
		BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
		int[][] num = new int[4][4];
		int[][] dir = new int[4][4];
		for(int r = 0; r<4; r++) {
			StringTokenizer st = new StringTokenizer(br.readLine());
			for(int c = 0; c<4; c++) {
				num[r][c] = Integer.parseInt(st.nextToken());
				dir[r][c] = Integer.parseInt(st.nextToken());
			}
		}
		go(num, dir, 0, 0, 0);
		System.out.println(result);
	}

	static int[][] copy(int[][] a) {
		int[][] b = new int[4][4];
		for(int i = 0; i<4; i++) {
			System.arraycopy(a[i], 0, b[i], 0, 4);
		}
		return b;
	}

	static void swap(int[][] a, int r, int c, int nr, int nc) {
		int t = a[r][c];
		a[r][c] = a[nr][nc];
		a[nr][nc] = t;
	}

	static void swim(int[][] num, int[][] dir, int n) {
		for(int r = 0; r<4; r++) {
			for(int c = 0; c<4; c++) {
				if(num[r][c]!=n) continue;
				for(int t = 0; t<8; t++) {
					int nr = r+dr[dir[r][c]];
					int nc = c+dc[dir[r][c]];
					if(nr>=0 && nc>=0 && nr<4 && nc<4 && num[nr][nc]!=-1) {
						swap(num, r, c, nr, nc);
						swap(dir, r, c, nr, nc);
						return;
					}
					dir[r][c] = dir[r][c]%8+1;
				}
			}
		}
	}

	static void go(int[][] num, int[][] dir, int r, int c, int sum) {
		sum+=num[r][c];
		num[r][c] = -1; // 상어
		result = Math.max(result, sum);
		for(int n = 1; n<=16; n++) {
			swim(num, dir, n);
		}
		num[r][c] = 0;
		int d = dir[r][c];
		while(true) {
			r+=dr[d];
			c+=dc[d];
			if(r<0 || c<0 || r>3 || c>3) break;
			if(num[r][c]!=0) {
				go(copy(num), copy(dir), r, c, sum);
			}
		}
	}
}
