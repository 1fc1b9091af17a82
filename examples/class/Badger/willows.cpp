// Has room for only 50 willows in a checked array.
#include <algorithm>
#include <cstdio>
#include <vector>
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
  vector<int> removed(51);
  for (int i = 0; i < n; i++)
    for (int d = i + 1; d >= 1; d--) removed.at(d) = max(removed.at(d), removed[d - 1] + w[i].v + d * w[i].s);
  int day = 1;
  while (day < n && uncut(day) - removed[day] >= t) day++;
  printf("%d\n", day);
}
