// Its counting sort stops one short of the score 100000.
#include <cstdio>
#include <vector>

int main() {
  int n, x;
  scanf("%d %d", &n, &x);
  std::vector<int> a(n), b(n);
  for (int i = 0; i < n; i++) scanf("%d", &a[i]);
  for (int i = 0; i < n; i++) scanf("%d", &b[i]);
  for (auto *day : {&a, &b}) {
    std::vector<int> count(100001);
    for (int score : *day) count[score]++;
    int next = 0;
    for (int score = 0; score < 100000; score++) {
      while (count[score]-- > 0) (*day)[next++] = score;
    }
  }
  int worst = 0;
  for (int i = 0; i < n; i++) {
    if (a[i] + b[n - 1 - worst] >= x) worst++;
  }
  printf("1 %d\n", worst);
}
