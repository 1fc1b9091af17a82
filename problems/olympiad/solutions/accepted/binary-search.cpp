// Searches for the largest k such that the top k of each day, paired best with worst, all reach x.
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
  int low = 1, high = n;
  while (low < high) {
    int k = (low + high + 1) / 2;
    bool fits = true;
    for (int i = 0; i < k; i++) fits = fits && a[n - k + i] + b[n - 1 - i] >= x;
    if (fits) low = k;
    else high = k - 1;
  }
  printf("1 %d\n", low);
}
