// Sweeps the day-one scores upwards, keeping count of the free day-two scores that are high enough.
import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.StreamTokenizer;

public class CountingSweep {
  static final int TOP = 100000;
  static final StreamTokenizer TOKENS = new StreamTokenizer(new BufferedReader(new InputStreamReader(System.in)));

  static int read() throws IOException {
    TOKENS.nextToken();
    return (int) TOKENS.nval;
  }

  public static void main(String[] args) throws IOException {
    int n = read(), x = read();
    int[] a = new int[TOP + 1], b = new int[TOP + 1];
    for (int i = 0; i < n; i++) a[read()]++;
    for (int i = 0; i < n; i++) b[read()]++;
    int worst = 0, free = 0, partner = TOP;
    for (int score = 0; score <= TOP; score++) {
      while (partner >= 0 && score + partner >= x) free += b[partner--];
      int pairs = Math.min(free, a[score]);
      free -= pairs;
      worst += pairs;
    }
    System.out.print("1 ");
    System.out.println(worst);
  }
}
