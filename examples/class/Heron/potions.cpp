// Sweeps a border, pairing each run that starts there with the longest fitting run to its left.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
using namespace std;

int n, k, p[2001];
const int LIMIT = 20000000;
short longest[2 * LIMIT + 1];  // Length plus one, by sum; 0 if no run has the sum.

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
      if (abs(need) > LIMIT || !longest[need + LIMIT]) continue;
      best = max(best, longest[need + LIMIT] - 1 + r - m);
    }
  }
  printf("%d\n", best);
}
