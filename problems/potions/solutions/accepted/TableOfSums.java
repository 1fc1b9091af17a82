// The border sweep, with a table no larger than the sums of this row need.
import java.io.*;

public class TableOfSums {
  static final StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

  static int next() throws IOException {
    in.nextToken();
    return (int) in.nval;
  }

  public static void main(String[] args) throws IOException {
    int n = next(), k = next(), low = 0, high = 0, best = -1;
    int[] p = new int[n + 1];
    for (int i = 1; i <= n; i++) {
      int value = next();
      p[i] = p[i - 1] + value;
      if (value < 0) low += value;
      else high += value;
    }
    short[] longest = new short[high - low + 1];
    for (int m = 0; m <= n; m++) {
      for (int l = 0; l <= m; l++) {
        int slot = p[m] - p[l] - low;
        if (longest[slot] <= m - l) longest[slot] = (short) (m - l + 1);
      }
      for (int r = m; r <= n; r++) {
        int slot = p[n] - k - (p[r] - p[m]) - low;
        if (slot >= 0 && slot < longest.length && longest[slot] > 0) best = Math.max(best, longest[slot] - 1 + r - m);
      }
    }
    System.out.println(best);
  }
}
