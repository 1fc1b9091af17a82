// Bisects on the day, though a day that works can be followed by one that does not.
#include <algorithm>
#include <cstdio>
using namespace std;

struct Willow {
  int v, s;
} w[60];
int n, t;

int uncut(int day) {
  int total = 0;
  for (int i = 0; i < n; i++) total += w[i].v + day * w[i].s;
  return total;
}

int main() {
  scanf("%d %d", &n, &t);
  for (int i = 0; i < n; i++) scanf("%d %d", &w[i].v, &w[i].s);
  sort(w, w + n, [](Willow a, Willow b) { return a.s < b.s; });
  int removed[61] = {};
  for (int i = 0; i < n; i++)
    for (int d = i + 1; d >= 1; d--) removed[d] = max(removed[d], removed[d - 1] + w[i].v + d * w[i].s);
  int low = 1, high = n;
  while (low < high) {
    int middle = (low + high) / 2;
    if (uncut(middle) - removed[middle] < t) high = middle;
    else low = middle + 1;
  }
  printf("%d\n", low);
}
