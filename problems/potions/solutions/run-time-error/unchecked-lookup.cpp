// Looks up a sum that can reach 3e7 in a table that ends at 2e7.
#include <algorithm>
#include <array>
#include <cstdio>
using namespace std;

int n, k, p[2001];
const int LIMIT = 20000000;
array<short, 2 * LIMIT + 1> longest;

int main() {
  scanf("%d %d", &n, &k);
  for (int i = 1; i <= n; i++) {
    scanf("%d", &p[i]);
    p[i] += p[i - 1];
  }
  int target = p[n] - k, best = -1;
  for (int m = 0; m <= n; m++) {
    for (int l = 0; l <= m; l++) {
      int sum = p[m] - p[l];
      longest[sum + LIMIT] = max<int>(longest[sum + LIMIT], m - l + 1);
    }
    for (int r = m; r <= n; r++) {
      int need = target - (p[r] - p[m]);
      if (!longest.at(need + LIMIT)) continue;
      best = max(best, longest[need + LIMIT] - 1 + r - m);
    }
  }
  printf("%d\n", best);
}
