// Makes a list of runs for every sum that the row could have, at 24 bytes for each empty list.
#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <vector>
using namespace std;

int n, k, p[2001];

int main() {
  scanf("%d %d", &n, &k);
  for (int i = 1; i <= n; i++) {
    scanf("%d", &p[i]);
    p[i] += p[i - 1];
  }
  int target = p[n] - k, best = -1;
  int span = 0;
  for (int i = 0; i < n; i++) span += abs(p[i + 1] - p[i]);
  vector<vector<short>> lengths(2 * span + 1);
  for (int m = 0; m <= n; m++) {
    for (int l = 0; l <= m; l++) {
      auto &list = lengths[p[m] - p[l] + span];
      if (list.empty() || list.back() < m - l) list.push_back(m - l);
    }
    for (int r = m; r <= n; r++) {
      int need = target - (p[r] - p[m]);
      if (abs(need) <= span && !lengths[need + span].empty()) best = max(best, lengths[need + span].back() + r - m);
    }
  }
  printf("%d\n", best);
}
