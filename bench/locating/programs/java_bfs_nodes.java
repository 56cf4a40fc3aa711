package samsung;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.ArrayDeque;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.StringTokenizer;

class Node {
	int[][] num = new int[4][4];
	int[][] dir = new int[4][4];
	int y, x, d; // 상어
	int total;

	Node copy() {
		Node n = new Node();
		for (int i = 0; i < 4; i++) {
			n.num[i] = num[i].clone();
			n.dir[i] = dir[i].clone();
		}
		n.total = total;
		return n;
	}

	void eat(int ey, int ex) {
		y = ey;
		x = ex;
		d = dir[ey][ex];
		total += num[ey][ex];
		num[ey][ex] = 0;
	}
}

public class Main_19236 {
	static int[] dy = { -1, -1, 0, 1, 1, 1, 0, -1 };
	static int[] dx = { 0, -1, -1, -1, 0, 1, 1, 1 };
	static int ans;
	static Node root;

	public static void main(String[] args) throws Exception {
		BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
		root = new Node();
		for (int i = 0; i < 4; i++) {
			StringTokenizer st = new StringTokenizer(in.readLine(), " ");
			for (int j = 0; j < 4; j++) {
				root.num[i][j] = Integer.parseInt(st.nextToken());
				root.dir[i][j] = Integer.parseInt(st.nextToken()) - 1;
			}
		}
		root.eat(0, 0);
		bfs();
		System.out.println(ans);
	} // end of main

	static void bfs() {
		Queue<Node> q = new ArrayDeque<>();
		q.offer(root);

		while (!q.isEmpty()) {
			Node now = q.poll();
			fishMove(now);

			boolean home = true;
			for (int s = 1; s <= 3; s++) {
				int sy = now.y + dy[now.d] * s;
				int sx = now.x + dx[now.d] * s;
				if (!range(sy, sx) || now.num[sy][sx] == 0) continue;

				Node next = now.copy();
				next.eat(sy, sx);
				q.offer(next);
				home = false;
			}

			// 더 갈 곳이 없으면 집으로
			if (home) {
				System.err.println("home " + now.total);
				ans = Math.max(ans, now.total);
			}
		}
	}

	static void fishMove(Node cur) {
		// 살아있는 물고기를 번호순으로
		PriorityQueue<Integer> pq = new PriorityQueue<>();
		int[] py = new int[17];
		int[] px = new int[17];
		for (int i = 0; i < 4; i++) {
			for (int j = 0; j < 4; j++) {
				int k = cur.num[i][j];
				if (k == 0) continue;
				pq.add(k);
				py[k] = i;
				px[k] = j;
			}
		}

		while (!pq.isEmpty()) {
			int f = pq.poll();
			int y = py[f], x = px[f];
			int d = cur.dir[y][x];
			while (!range(y + dy[d], x + dx[d]) || (y + dy[d] == cur.y && x + dx[d] == cur.x)) {
				d = (d + 1) % 8;
			}
			int ny = y + dy[d];
			int nx = x + dx[d];

			int g = cur.num[ny][nx];
			py[g] = y;
			px[g] = x;
			cur.num[y][x] = g;
			cur.dir[y][x] = cur.dir[ny][nx];
			cur.num[ny][nx] = f;
			cur.dir[ny][nx] = d;
		}
	}

	static boolean range(int y, int x) {
		return y >= 0 && x >= 0 && y < 4 && x < 4;
	}
} // end of class
