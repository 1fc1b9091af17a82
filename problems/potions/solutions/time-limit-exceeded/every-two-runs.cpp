// Tries all four ends of the two runs: O(n^4).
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
  for (int a = 0; a <= n; a++)
    for (int b = a; b <= n; b++)
      for (int c = b; c <= n; c++)
        for (int d = c; d <= n; d++)
          if (p[b] - p[a] + p[d] - p[c] == target) best = max(best, b - a + d - c);
  printf("%d\n", best);
}
