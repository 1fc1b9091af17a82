// Tries equal and opposite orders, but no shift between them.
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
  int equal = 0, opposite = 0;
  for (int i = 0; i < n; i++) {
    equal += a[i] + b[i] >= x;
    opposite += a[i] + b[n - 1 - i] >= x;
  }
  printf("1 %d\n", std::max(equal, opposite));
}
