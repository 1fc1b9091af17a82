// Cuts the willows that would be tallest on the last day.
#include <algorithm>
#include <cstdio>
using namespace std;

struct Willow {
  int v, s;
} w[60];
int n, t;

// The total after cutting the first `day` willows, slowest first.
int total(int day) {
  sort(w, w + day, [](Willow a, Willow b) { return a.s < b.s; });
  int left = 0;
  for (int i = 0; i < n; i++) left += i < day ? (day - 1 - i) * w[i].s : w[i].v + day * w[i].s;
  return left;
}

int main() {
  scanf("%d %d", &n, &t);
  for (int i = 0; i < n; i++) scanf("%d %d", &w[i].v, &w[i].s);
  int day = 1;
  for (; day < n; day++) {
    sort(w, w + n, [&](Willow a, Willow b) { return a.v + day * a.s > b.v + day * b.s; });
    if (total(day) < t) break;
  }
  printf("%d\n", day);
}
