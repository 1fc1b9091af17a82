// Never casts the second spell.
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
  printf("%d\n", best);
}
