// Scans day two from the start for every day-one score: quadratic.
#include <cstdio>
#include <vector>

int main() {
  int n, x;
  scanf("%d %d", &n, &x);
  std::vector<int> a(n), b(n);
  for (int i = 0; i < n; i++) scanf("%d", &a[i]);
  for (int i = 0; i < n; i++) scanf("%d", &b[i]);
  std::vector<bool> used(n);
  int worst = 0;
  for (int score : a) {
    int chosen = -1;
    for (int j = 0; j < n; j++) {
      if (!used[j] && score + b[j] >= x && (chosen < 0 || b[j] < b[chosen])) chosen = j;
    }
    if (chosen < 0) continue;
    used[chosen] = true;
    worst++;
  }
  printf("1 %d\n", worst);
}
