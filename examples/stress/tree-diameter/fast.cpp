// The number of edges on the longest path in a tree.
// Wrong: it looks only at paths through the root.
#include <algorithm>
#include <cstdio>
#include <vector>

std::vector<int> neighbours[200001];

int height(int vertex, int parent) {
  int best = 0;
  for (int next : neighbours[vertex])
    if (next != parent) best = std::max(best, height(next, vertex) + 1);
  return best;
}

int main() {
  int n;
  scanf("%d", &n);
  for (int i = 1, u, v; i < n; i++) {
    scanf("%d %d", &u, &v);
    neighbours[u].push_back(v);
    neighbours[v].push_back(u);
  }
  std::vector<int> arms{0, 0};
  for (int child : neighbours[1]) arms.push_back(height(child, 1) + 1);
  std::sort(arms.rbegin(), arms.rend());
  printf("%d\n", arms[0] + arms[1]);
}
