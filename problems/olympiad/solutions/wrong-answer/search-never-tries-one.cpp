// Its binary search starts above 1, taking for granted that two contestants reach x.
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
  int worst = std::min(n, 2);
  for (int step = 1 << 17; step > 0; step /= 2) {
    int k = worst + step;
    bool fits = k <= n;
    for (int i = 0; fits && i < k; i++) fits = a[n - k + i] + b[n - 1 - i] >= x;
    if (fits) worst = k;
  }
  printf("1 %d\n", worst);
}
