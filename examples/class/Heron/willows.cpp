// Sorts by growth, then finds the most that each number of days can remove with one knapsack.
#include <algorithm>
#include <cstdio>
#include <vector>

struct Willow {
  long long height, growth;
};

int main() {
  int n;
  long long t;
  if (scanf("%d %lld", &n, &t) != 2) return 1;
  std::vector<Willow> willows(n);
  long long height = 0, growth = 0;
  for (Willow &w : willows) {
    if (scanf("%lld %lld", &w.height, &w.growth) != 2) return 1;
    height += w.height;
    growth += w.growth;
  }
  std::sort(willows.begin(), willows.end(), [](Willow a, Willow b) { return a.growth < b.growth; });

  std::vector<long long> removed(n + 1);
  for (int i = 0; i < n; i++)
    for (int day = i + 1; day >= 1; day--)
      removed[day] = std::max(removed[day], removed[day - 1] + willows[i].height + day * willows[i].growth);

  int day = 1;
  while (day < n && height + day * growth - removed[day] >= t) day++;
  printf("%d\n", day);
}
