// Counts the scores of each day that have some partner, though many may need the same one.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
  int n, x;
  scanf("%d %d", &n, &x);
  std::vector<int> a(n), b(n);
  for (int i = 0; i < n; i++) scanf("%d", &a[i]);
  for (int i = 0; i < n; i++) scanf("%d", &b[i]);
  std::sort(a.begin(), a.end());
  std::sort(b.begin(), b.end());
  int first = 0, second = 0;
  for (int i = 0; i < n; i++) {
    first += a[i] + b[n - 1] >= x;
    second += b[i] + a[n - 1] >= x;
  }
  printf("1 %d\n", std::min(first, second));
}
