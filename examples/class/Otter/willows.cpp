// Runs the knapsack in input order, so a fast willow can be cut before a slow one.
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
  int removed[61] = {};
  for (int i = 0; i < n; i++)
    for (int d = i + 1; d >= 1; d--) removed[d] = max(removed[d], removed[d - 1] + w[i].v + d * w[i].s);
  int day = 1;
  while (day < n && uncut(day) - removed[day] >= t) day++;
  printf("%d\n", day);
}
