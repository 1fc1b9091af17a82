// Has buckets for the scores below 100000 only.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
  int n, x;
  scanf("%d %d", &n, &x);
  std::vector<int> a(n), b(n);
  for (int i = 0; i < n; i++) scanf("%d", &a[i]);
  for (int i = 0; i < n; i++) scanf("%d", &b[i]);
  std::vector<int> count(100000);
  for (int score : b) count.at(score)++;
  std::sort(a.begin(), a.end());
  int worst = 0, top = 99999;
  for (int score : a) {
    while (count[top] == 0) top--;
    if (score + top < x) continue;
    count[top]--;
    worst++;
  }
  printf("1 %d\n", worst);
}
