// Checks only that the second run starts after the first and that together they fit in the row.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
using namespace std;

int n, k, p[2001];
const int LIMIT = 20000000;
short longest[2 * LIMIT + 1];

int main() {
  scanf("%d %d", &n, &k);
  for (int i = 1; i <= n; i++) {
    scanf("%d", &p[i]);
    p[i] += p[i - 1];
  }
  int target = p[n] - k, best = -1;
  for (int l = 0; l <= n; l++)
    for (int r = l; r <= n; r++)
      if (p[r] - p[l] == target) best = max(best, r - l);
  for (int m = 0; m < n; m++) {
    for (int r = m + 1; r <= n; r++) {
      int need = target - (p[r] - p[m]);
      if (abs(need) > LIMIT || !longest[need + LIMIT]) continue;
      int destroyed = longest[need + LIMIT] + r - m;
      if (destroyed < n) best = max(best, destroyed);
    }
    for (int r = m + 1; r <= n; r++) longest[p[r] - p[m] + LIMIT] = max<int>(longest[p[r] - p[m] + LIMIT], r - m);
  }
  printf("%d\n", best);
}
