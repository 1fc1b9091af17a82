// Gives up at the first day-one score that the best free partner cannot lift.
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
  while (worst < n && a[worst] + b[n - 1 - worst] >= x) worst++;
  printf("1 %d\n", std::max(worst, 1));
}
