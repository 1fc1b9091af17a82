// Indexes a table by the sum modulo a prime, and trusts whatever it finds there.
#include <algorithm>
#include <cstdio>
using namespace std;

int n, k, p[2001];
const int PRIME = 10000019;
short longest[PRIME];
short &slot(int sum) { return longest[(sum % PRIME + PRIME) % PRIME]; }

int main() {
  scanf("%d %d", &n, &k);
  for (int i = 1; i <= n; i++) {
    scanf("%d", &p[i]);
    p[i] += p[i - 1];
  }
  int target = p[n] - k, best = -1;
  for (int m = 0; m <= n; m++) {
    for (int l = 0; l <= m; l++) slot(p[m] - p[l]) = max<int>(slot(p[m] - p[l]), m - l + 1);
    for (int r = m; r <= n; r++) {
      int found = slot(target - (p[r] - p[m]));
      if (found) best = max(best, found - 1 + r - m);
    }
  }
  printf("%d\n", best);
}
