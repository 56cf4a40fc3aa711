// A Teenage Shark solver. It is right with FAULT = 0; 1 to 8 are the mistakes of faults.py.
import java.util.HashSet;
import java.util.Scanner;
import java.util.Set;

class Main {
  static final int FAULT = 0;
  static final int[] ROW_STEP = {-1, -1, 0, 1, 1, 1, 0, -1};
  static final int[] COLUMN_STEP = {0, -1, -1, -1, 0, 1, 1, 1};
  static final int[] pushed = new int[17];
  static final Set<Integer> seen = new HashSet<>();
  static int bites, trades, turns, cornerBites;

  static int step(int cell, int heading) {
    int row = cell / 4 + ROW_STEP[heading], column = cell % 4 + COLUMN_STEP[heading];
    return row < 0 || row > 3 || column < 0 || column > 3 ? -1 : row * 4 + column;
  }

  static void swim(int[] fishAt, int[] headings, int shark) {
    for (int fish = 1; fish <= 16; fish++) {
      int cell = 0;
      while (cell < 16 && fishAt[cell] != fish) cell++;
      if (cell == 16) continue;
      int target = step(cell, headings[fish]);
      for (; target < 0 || target == shark; target = step(cell, headings[fish])) {
        turns++;
        headings[fish] = (headings[fish] + 1) % 8;
      }
      int other = fishAt[target];
      if (other != 0) {
        trades++;
        pushed[other]++;
      }
      fishAt[cell] = other;
      fishAt[target] = fish;
    }
  }

  static boolean isCutOff(int[] fishAt, int[] headings, int shark, int depth) {
    if (FAULT == 1) return bites > 450;
    if (FAULT == 2) {
      int key = shark;
      for (int fish : fishAt) key = (key * 131 + fish * 8 + headings[fish]) % 1_000_003;
      return !seen.add(key) && depth < 6;
    }
    if (FAULT == 3) return depth == 13 && shark == 12 && fishAt[3] == 16 && headings[16] == 5;
    return FAULT == 4 && depth == 6
        && fishAt[0] == 7 && fishAt[5] == 2 && fishAt[10] == 11 && fishAt[15] == 14;
  }

  static int bite(int[] fishBefore, int[] headingsBefore, int shark, int depth) {
    bites++;
    if (shark == 3) cornerBites++;
    if (isCutOff(fishBefore, headingsBefore, shark, depth)) return 0;
    int[] fishAt = fishBefore.clone(), headings = headingsBefore.clone();
    int eaten = fishAt[shark], best = 0;
    fishAt[shark] = 0;
    swim(fishAt, headings, shark);
    for (int cell = step(shark, headings[eaten]); cell >= 0; cell = step(cell, headings[eaten])) {
      if (fishAt[cell] != 0) best = Math.max(best, bite(fishAt, headings, cell, depth + 1));
    }
    return eaten + best;
  }

  public static void main(String[] arguments) {
    Scanner in = new Scanner(System.in);
    int[] fishAt = new int[16], headings = new int[17];
    for (int cell = 0; cell < 16; cell++) {
      fishAt[cell] = in.nextInt();
      headings[fishAt[cell]] = in.nextInt() - 1;
    }
    int answer = bite(fishAt, headings, 0, 1);
    if (FAULT == 5 && cornerBites > 90) answer--;
    if (FAULT == 6 && (pushed[5] & 255) != pushed[5]) answer--;
    if (FAULT == 7 && trades == 288 && turns == 294) answer--;
    if (FAULT == 8 && pushed[1] == 12 && pushed[8] == 16 && pushed[16] == 35) answer--;
    System.out.println(answer);
  }
}
