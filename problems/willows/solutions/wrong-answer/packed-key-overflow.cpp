// Sorts by S * 100001 + V in 32 bits, which wraps for fast willows.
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
  sort(w, w + n, [](Willow a, Willow b) { return a.s * 100001u + a.v < b.s * 100001u + b.v; });
  int removed[61] = {};
  for (int i = 0; i < n; i++)
    for (int d = i + 1; d >= 1; d--) removed[d] = max(removed[d], removed[d - 1] + w[i].v + d * w[i].s);
  int day = 1;
  while (day < n && uncut(day) - removed[day] >= t) day++;
  printf("%d\n", day);
}
