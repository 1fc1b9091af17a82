// Marks a used score with 0, so a real 0 is never used.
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
  int worst = 0, j = 0;
  for (int i = n - 1; i >= 0; i--) {
    while (j < n && (b[j] == 0 || a[i] + b[j] < x)) j++;
    if (j == n) break;
    b[j] = 0;
    worst++;
  }
  printf("1 %d\n", worst);
}
