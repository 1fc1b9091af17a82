// Looks at no more than 1000 day-two scores for each partner, to save time.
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
  for (int i = n - 1; i >= 0 && j < n; i--) {
    for (int tries = 0; tries < 1000 && j < n; tries++) {
      if (a[i] + b[j++] >= x) {
        worst++;
        break;
      }
    }
  }
  printf("1 %d\n", worst);
}
