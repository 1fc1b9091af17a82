// The length of the shortest path from vertex 1 to vertex n.
// Wrong: it fixes a vertex's distance when the vertex enters the queue, not when it leaves.
#include <cstdio>
#include <queue>
#include <vector>

int main() {
  int n, m;
  scanf("%d %d", &n, &m);
  std::vector<std::vector<std::pair<int, int>>> edges(n + 1);
  for (int u, v, w; m--;) {
    scanf("%d %d %d", &u, &v, &w);
    edges[u].push_back({v, w});
    edges[v].push_back({u, w});
  }
  std::vector<long long> distance(n + 1, -1);
  std::priority_queue<std::pair<long long, int>> queue;
  distance[1] = 0;
  queue.push({0, 1});
  while (!queue.empty()) {
    int u = queue.top().second;
    queue.pop();
    for (auto [v, w] : edges[u]) {
      if (distance[v] >= 0) continue;
      distance[v] = distance[u] + w;
      queue.push({-distance[v], v});
    }
  }
  printf("%lld\n", distance[n]);
}
