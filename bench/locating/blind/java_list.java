import java.util.*;

public class Main {
	static class Fish {
		int id, r, c, d;
		boolean dead;
		Fish(int id, int r, int c, int d, boolean dead) {
			this.id = id;
			this.r = r;
			this.c = c;
			this.d = d;
			this.dead = dead;
		}
	}
	static int[] dr = {-1, -1, -1, 0, 1, 1, 1, 0};
	static int[] dc = {1, 0, -1, -1, -1, 0, 1, 1};

	public static void main(String[] args) {
		Scanner sc = new Scanner(System.in);
		List<Fish> list = new ArrayList<>();
		for(int i = 0; i<16; i++) {
			int a = sc.nextInt();
			int b = sc.nextInt();
			list.add(new Fish(a, i/4, i%4, b%8, false));
		}
		int first = list.get(0).id;
		list.sort((a, b)->a.id-b.id); // 번호 순
		System.out.println(eat(list, first));
	}

	static Fish at(List<Fish> list, int r, int c) {
		for(Fish f : list) {
			if(!f.dead && f.r==r && f.c==c) {
				return f;
			}
		}
		return null;
	}

	static int eat(List<Fish> origin, int id) {
		List<Fish> list = new ArrayList<>();
		for(Fish f : origin) {
			list.add(new Fish(f.id, f.r, f.c, f.d, f.dead));
		}
		Fish shark = list.get(id-1);
		shark.dead = true;
		for(Fish f : list) {
			if(f.dead) continue;
			for(int i = 0; i<8; i++) {
				int nr = f.r+dr[f.d];
				int nc = f.c+dc[f.d];
				if(nr<0 || nc<0 || nr>3 || nc>3 || (nr==shark.r && nc==shark.c)) {
					f.d = (f.d+1)%8;
					continue;
				}
				Fish o = at(list, nr, nc);
				if(o!=null) {
					o.r = f.r;
					o.c = f.c;
				}
				f.r = nr;
				f.c = nc;
				break;
			}
		}
		int max = 0;
		for(int i = 1; i<=3; i++) {
			Fish t = at(list, shark.r+dr[shark.d]*i, shark.c+dc[shark.d]*i);
			if(t!=null && !t.dead) {
				max = Math.max(max, eat(list, t.id));
			}
		}
		return max+id;
	}
}
