// For each day, a knapsack over the willows from fastest to slowest finds the least that can be left standing.
#include <stdio.h>
#include <stdlib.h>

static int by_falling_growth(const void *a, const void *b) { return ((const int *)b)[1] - ((const int *)a)[1]; }

int main(void) {
  int n, t, w[60][2], left[61];
  if (scanf("%d %d", &n, &t) != 2) return 1;
  for (int i = 0; i < n; i++)
    if (scanf("%d %d", &w[i][0], &w[i][1]) != 2) return 1;
  qsort(w, n, sizeof w[0], by_falling_growth);

  for (int day = 1; day <= n; day++) {
    for (int cuts = 0; cuts <= day; cuts++) left[cuts] = cuts ? 1000000000 : 0;
    for (int i = 0; i < n; i++)
      for (int cuts = day; cuts >= 0; cuts--) {
        left[cuts] += w[i][0] + day * w[i][1];
        if (cuts == 0) continue;
        int if_cut = left[cuts - 1] + (cuts - 1) * w[i][1];
        if (if_cut < left[cuts]) left[cuts] = if_cut;
      }
    if (left[day] < t) {
      printf("%d\n", day);
      break;
    }
  }
  return 0;
}
