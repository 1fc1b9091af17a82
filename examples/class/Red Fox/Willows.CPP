// Tries every set of willows for each day, which is only enough for the small group.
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

bool reaches(int i, int cuts, int total, int day) {
  if (cuts == day) return total < t;
  if (n - i < day - cuts) return false;
  return reaches(i + 1, cuts + 1, total - w[i].v - (cuts + 1) * w[i].s, day) || reaches(i + 1, cuts, total, day);
}

int main() {
  scanf("%d %d", &n, &t);
  for (int i = 0; i < n; i++) scanf("%d %d", &w[i].v, &w[i].s);
  sort(w, w + n, [](Willow a, Willow b) { return a.s < b.s; });
  int day = 1;
  while (!reaches(0, 0, uncut(day), day)) day++;
  printf("%d\n", day);
}
