// A grid of objects with null for an empty cell, a priority queue of turns, and a stack of games.
import java.io.*;
import java.util.*;

public class Main {
  static final int[][] DELTA = {{}, {-1, 0}, {-1, -1}, {0, -1}, {1, -1}, {1, 0}, {1, 1}, {0, 1}, {-1, 1}};

  static class Fish implements Comparable<Fish> {
    int no, d, r, c;

    Fish(int no, int d, int r, int c) {
      this.no = no;
      this.d = d;
      this.r = r;
      this.c = c;
    }

    public int compareTo(Fish o) {
      return no - o.no;
    }
  }

  static class Game {
    Fish[][] map = new Fish[4][4];
    Fish shark;
    int score;

    Game eat(int r, int c) {
      Game next = new Game();
      for (Fish[] row : map) {
        for (Fish f : row) {
          if (f != null) next.map[f.r][f.c] = new Fish(f.no, f.d, f.r, f.c);
        }
      }
      next.shark = next.map[r][c];
      next.map[r][c] = null;
      next.score = score + next.shark.no;
      return next;
    }

    void swim() {
      PriorityQueue<Fish> pq = new PriorityQueue<>();
      for (Fish[] row : map) {
        for (Fish f : row) {
          if (f != null) pq.offer(f);
        }
      }
      while (!pq.isEmpty()) {
        Fish f = pq.poll();
        int nr = f.r + DELTA[f.d][0];
        int nc = f.c + DELTA[f.d][1];
        while (!isIn(nr, nc) || (nr == shark.r && nc == shark.c)) {
          f.d = f.d == 8 ? 1 : f.d + 1;
          nr = f.r + DELTA[f.d][0];
          nc = f.c + DELTA[f.d][1];
        }
        Fish other = map[nr][nc];
        map[f.r][f.c] = other;
        if (other != null) {
          other.r = f.r;
          other.c = f.c;
        }
        map[nr][nc] = f;
        f.r = nr;
        f.c = nc;
      }
    }
  }

  static boolean isIn(int r, int c) {
    return r >= 0 && c >= 0 && r < 4 && c < 4;
  }

  public static void main(String[] args) throws IOException {
    BufferedReader br = new BufferedReader(new InputStreamReader(System.in));
    Game first = new Game();
    for (int r = 0; r < 4; r++) {
      StringTokenizer st = new StringTokenizer(br.readLine());
      for (int c = 0; c < 4; c++) {
        int no = Integer.parseInt(st.nextToken());
        first.map[r][c] = new Fish(no, Integer.parseInt(st.nextToken()), r, c);
      }
    }
    Deque<Game> stack = new ArrayDeque<>();
    stack.push(first.eat(0, 0));
    int answer = 0;
    while (!stack.isEmpty()) {
      Game game = stack.pop();
      answer = Math.max(answer, game.score);
      game.swim();
      for (int k = 1; k <= 3; k++) {
        int r = game.shark.r + DELTA[game.shark.d][0] * k;
        int c = game.shark.c + DELTA[game.shark.d][1] * k;
        if (isIn(r, c) && game.map[r][c] != null) stack.push(game.eat(r, c));
      }
    }
    System.out.println(answer);
  }
}
