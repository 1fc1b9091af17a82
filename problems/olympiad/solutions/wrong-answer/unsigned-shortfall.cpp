// Computes the points still needed as unsigned, which wraps when day one alone passes x.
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
    if (unsigned(b[n - 1 - worst]) >= unsigned(x - a[i])) worst++;
  }
  printf("1 %d\n", worst);
}
