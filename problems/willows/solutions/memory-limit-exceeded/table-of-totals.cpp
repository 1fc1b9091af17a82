// Searches with a table over every number of cuts and every total below T.
#include <algorithm>
#include <cstdio>
#include <vector>
using namespace std;

struct Willow {
  int v, s;
} w[60];
int n, t;

int day;
// For each number of cuts and total so far, one bit for each willow from which the search failed.
vector<vector<long long>> failed;

bool reaches(int i, int cuts, int total) {
  if (total >= t || cuts > day || n - i < day - cuts) return false;
  if (i == n) return true;
  if (failed[cuts][total] >> i & 1) return false;
  failed[cuts][total] |= 1LL << i;
  return reaches(i + 1, cuts + 1, total + cuts * w[i].s) || reaches(i + 1, cuts, total + w[i].v + day * w[i].s);
}

int main() {
  scanf("%d %d", &n, &t);
  for (int i = 0; i < n; i++) scanf("%d %d", &w[i].v, &w[i].s);
  sort(w, w + n, [](Willow a, Willow b) { return a.s > b.s; });
  for (day = 1;; day++) {
    failed.assign(n + 1, vector<long long>(t));
    if (reaches(0, 0, 0)) break;
  }
  printf("%d\n", day);
}
