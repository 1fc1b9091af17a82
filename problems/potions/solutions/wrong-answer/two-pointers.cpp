// Slides a window for the second run, which works only when no flask is negative.
#include <algorithm>
#include <cstdio>
using namespace std;

int n, k, p[2001];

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
  for (int l = 0; l < n; l++)
    for (int r = l + 1; r <= n; r++) {
      int need = target - (p[r] - p[l]);
      for (int from = r, to = r; to <= n; to++) {
        while (from < to && p[to] - p[from] > need) from++;
        if (p[to] - p[from] == need) best = max(best, r - l + to - from);
      }
    }
  printf("%d\n", best);
}
