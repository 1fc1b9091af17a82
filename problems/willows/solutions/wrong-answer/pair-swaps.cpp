// Improves a plan by swapping two willows at a time, and stops at a local best.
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
    auto gain = [&](int i, int place) { return place < day ? w[i].v + (place + 1) * w[i].s : 0; };
    for (bool better = true; better;) {
      better = false;
      for (int i = 0; i < day; i++)
        for (int j = i + 1; j < n; j++)
          if (gain(i, j) + gain(j, i) > gain(i, i) + gain(j, j)) swap(w[i], w[j]), better = true;
    }
    if (total(day) < t) break;
  }
  printf("%d\n", day);
}
