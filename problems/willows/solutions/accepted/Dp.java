// Sorts by growth, then finds the most that each number of days can remove with one knapsack.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;
import java.util.Arrays;

public class Dp {
  static final StreamTokenizer in = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

  static long next() throws IOException {
    in.nextToken();
    return (long) in.nval;
  }

  public static void main(String[] args) throws IOException {
    int n = (int) next();
    long t = next(), height = 0, growth = 0;
    long[] willows = new long[n];
    for (int i = 0; i < n; i++) {
      long v = next(), s = next();
      willows[i] = s << 32 | v;
      height += v;
      growth += s;
    }
    Arrays.sort(willows);

    long[] removed = new long[n + 1];
    for (int i = 0; i < n; i++)
      for (int day = i + 1; day >= 1; day--)
        removed[day] = Math.max(removed[day], removed[day - 1] + (int) willows[i] + day * (willows[i] >> 32));

    int day = 1;
    while (height + day * growth - removed[day] >= t) day++;
    System.out.println(day);
  }
}
