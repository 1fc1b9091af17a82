// Gives each day-one score, weakest first, the best free day-two score if that reaches x.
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
  int worst = 0;
  for (int i = 0; i < n; i++) {
    if (a[i] + b[n - 1 - worst] >= x) worst++;
  }
  printf("1 %d\n", worst);
}
