// For each case, how often the most frequent value occurs.
// Wrong: between cases it clears n counters, but a value may be above n.
#include <algorithm>
#include <cstdio>

int seen[200001];

int main() {
  int t;
  scanf("%d", &t);
  while (t--) {
    int n, best = 0;
    scanf("%d", &n);
    std::fill(seen, seen + n + 1, 0);
    for (int i = 0, value; i < n; i++) {
      scanf("%d", &value);
      best = std::max(best, ++seen[value]);
    }
    printf("%d\n", best);
  }
}
