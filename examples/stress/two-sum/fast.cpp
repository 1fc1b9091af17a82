// Any two different positions whose values add up to x, or -1.
// Wrong: it prints positions in the sorted array.
#include <algorithm>
#include <cstdio>
#include <vector>

int main() {
  int n, x;
  scanf("%d %d", &n, &x);
  std::vector<int> a(n);
  for (int &value : a) scanf("%d", &value);
  std::sort(a.begin(), a.end());
  for (int i = 0, j = n - 1; i < j;) {
    if (a[i] + a[j] == x) {
      printf("%d %d\n", i + 1, j + 1);
      return 0;
    }
    a[i] + a[j] < x ? i++ : j--;
  }
  puts("-1");
}
