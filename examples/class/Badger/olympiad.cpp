// Fills an n by n table: the most pairs among the weakest i of day one and the best j of day two.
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
  std::vector<std::vector<int>> most(n + 1, std::vector<int>(n + 1));
  for (int i = 1; i <= n; i++) {
    for (int j = 1; j <= n; j++) {
      most[i][j] = std::max({most[i - 1][j], most[i][j - 1], most[i - 1][j - 1] + (a[i - 1] + b[n - j] >= x)});
    }
  }
  printf("1 %d\n", most[n][n]);
}
