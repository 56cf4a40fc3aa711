package algorithm.backtracking;

import java.util.Map;
import java.util.Scanner;
import java.util.TreeMap;

public class TeenShark {

    enum Direction {
        UP(-1, 0), UP_LEFT(-1, -1), LEFT(0, -1), DOWN_LEFT(1, -1),
        DOWN(1, 0), DOWN_RIGHT(1, 1), RIGHT(0, 1), UP_RIGHT(-1, 1);

        final int dr, dc;

        Direction(int dr, int dc) {
            this.dr = dr;
            this.dc = dc;
        }

        // 반시계 방향 45도
        Direction next() {
            return values()[(ordinal() + 1) % 8];
        }
    }

    static class Fish {
        int row, col;
        Direction dir;

        Fish(int row, int col, Direction dir) {
            this.row = row;
            this.col = col;
            this.dir = dir;
        }
    }

    private final Map<Integer, Fish> input = new TreeMap<>();
    private int answer;

    public static void main(String[] args) {
        new TeenShark().solution();
    }

    private void solution() {
        Scanner scanner = new Scanner(System.in);
        for (int i = 0; i < 16; i++) {
            int number = scanner.nextInt();
            int d = scanner.nextInt();
            input.put(number, new Fish(i / 4, i % 4, Direction.values()[d - 1]));
        }

        search(input, numberAt(input, 0, 0), 0);
        System.out.println(answer);
    }

    private void search(Map<Integer, Fish> prev, int target, int sum) {
        Map<Integer, Fish> fishes = new TreeMap<>();
        prev.forEach((k, v) -> fishes.put(k, new Fish(v.row, v.col, v.dir)));

        // 먹힌 물고기의 위치와 방향이 곧 상어
        Fish shark = fishes.remove(target);
        sum += target;
        answer = Math.max(answer, sum);

        for (Fish fish : fishes.values()) {
            move(fishes, fish, shark);
        }
        // System.out.println(fishes.keySet() + " sum=" + sum);

        for (int step = 1; step <= 3; step++) {
            int r = shark.row + shark.dir.dr * step;
            int c = shark.col + shark.dir.dc * step;
            int found = numberAt(fishes, r, c);
            if (found == 0) {
                continue;
            }
            search(fishes, found, sum);
        }
    }

    private void move(Map<Integer, Fish> fishes, Fish fish, Fish shark) {
        while (!canGo(fish.row + fish.dir.dr, fish.col + fish.dir.dc, shark)) {
            fish.dir = fish.dir.next();
        }
        int nr = fish.row + fish.dir.dr;
        int nc = fish.col + fish.dir.dc;

        Fish other = fishes.get(numberAt(fishes, nr, nc));
        if (other != null) {
            other.row = fish.row;
            other.col = fish.col;
        }
        fish.row = nr;
        fish.col = nc;
    }

    private boolean canGo(int r, int c, Fish shark) {
        if (r < 0 || r > 3 || c < 0 || c > 3) {
            return false;
        }
        return !(r == shark.row && c == shark.col);
    }

    // 해당 칸의 물고기 번호 (없으면 0)
    private int numberAt(Map<Integer, Fish> fishes, int r, int c) {
        for (Map.Entry<Integer, Fish> e : fishes.entrySet()) {
            if (e.getValue().row == r && e.getValue().col == c) {
                return e.getKey();
            }
        }
        return 0;
    }
}
