// Keeps the scores in 16 bits.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
  int n, x;
  scanf("%d %d", &n, &x);
  std::vector<int> a(n), b(n);
  for (int i = 0; i < n; i++) scanf("%d", &a[i]);
  for (int i = 0; i < n; i++) scanf("%d", &b[i]);
  std::vector<unsigned short> first(a.begin(), a.end()), second(b.begin(), b.end());
  std::sort(first.begin(), first.end());
  std::sort(second.begin(), second.end());
  int worst = 0;
  for (int i = 0; i < n; i++) {
    if (first[i] + second[n - 1 - worst] >= x) worst++;
  }
  printf("1 %d\n", worst);
}
