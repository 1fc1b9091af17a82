// Keeps one run for each sum, and gives up when it overlaps its partner.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
using namespace std;

int n, k, p[2001];
const int LIMIT = 20000000;
struct Run { short start, length; } longest[2 * LIMIT + 1];

int main() {
  scanf("%d %d", &n, &k);
  for (int i = 1; i <= n; i++) {
    scanf("%d", &p[i]);
    p[i] += p[i - 1];
  }
  int target = p[n] - k, best = -1;
  for (int l = 0; l <= n; l++)
    for (int r = l; r <= n; r++)
      if (p[r] - p[l] == target) best = max(best, r - l);
  for (int l = 0; l < n; l++)
    for (int r = l + 1; r <= n; r++) {
      Run &run = longest[p[r] - p[l] + LIMIT];
      if (r - l > run.length) run = {short(l), short(r - l)};
    }
  for (int l = 0; l < n; l++)
    for (int r = l + 1; r <= n; r++) {
      int need = target - (p[r] - p[l]);
      if (abs(need) > LIMIT) continue;
      Run run = longest[need + LIMIT];
      if (run.length && (run.start + run.length <= l || run.start >= r)) best = max(best, run.length + r - l);
    }
  printf("%d\n", best);
}
