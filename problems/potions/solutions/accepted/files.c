// Reads input.txt and writes output.txt where the judge has them; sweeps the border from the right.
#include <stdio.h>

#define LIMIT 20000000
static short longest[2 * LIMIT + 1];
static int p[2001];

int main(void) {
  FILE *in = fopen("input.txt", "r"), *out = in ? fopen("output.txt", "w") : stdout;
  if (!in) in = stdin;
  int n, k, best = -1;
  if (!out || fscanf(in, "%d %d", &n, &k) != 2) return 1;
  for (int i = 1; i <= n; i++) {
    if (fscanf(in, "%d", &p[i]) != 1) return 1;
    p[i] += p[i - 1];
  }
  for (int m = n; m >= 0; m--) {
    for (int r = m; r <= n; r++) {
      short *slot = &longest[p[r] - p[m] + LIMIT];
      if (*slot < r - m + 1) *slot = r - m + 1;
    }
    for (int l = 0; l <= m; l++) {
      int need = p[n] - k - (p[m] - p[l]);
      if (need < -LIMIT || need > LIMIT || !longest[need + LIMIT]) continue;
      int destroyed = longest[need + LIMIT] - 1 + m - l;
      if (destroyed > best) best = destroyed;
    }
  }
  fprintf(out, "%d\n", best);
  return fclose(out);
}
