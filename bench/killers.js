// Runs well-known programs on the derived test that is built against each, and on a random test of the same size.
import { readdirSync } from 'node:fs';
import { join } from 'node:path';
import { execaSync } from 'execa';
import { assize, cpuMsOf, ROOT, write } from './tools.js';

/** A victim is stopped after this much CPU time. */
const MAX_SECONDS = 2;

const ARRAY = 'n:1..1e5; a[n]:1..1e9';
const GRAPH = 'n:2..5e4 m:1..1e5; graph(n, m, connected) w:1..1e9';
const TREE = 'n:2..1e5 q:1..2e4; tree(n); q times: u:1..n v:1..n';
const TABLE = 'q:1..4e5; q times: "0" k:0..1e18 | "1" j:0..1e18';

const onArray = (body) => `#include <bits/stdc++.h>
using namespace std;
int main() {
  int n;
  scanf("%d", &n);
  vector<int> a(n);
  for (int &x : a) scanf("%d", &x);
  ${body}
}`;

const counting = (setup) =>
  onArray(`unordered_map<int, int> seen; ${setup} for (int x : a) seen[x]++; printf("%zu\\n", seen.size());`);

const quicksort = (pivot) =>
  onArray(`function<void(int, int)> sortRange = [&](int l, int r) {
    while (l < r) {
      int i = l, j = r, x = a[l], y = a[(l + r) / 2], z = a[r], pivot = ${pivot};
      while (i <= j) {
        while (a[i] < pivot) i++;
        while (a[j] > pivot) j--;
        if (i <= j) swap(a[i++], a[j--]);
      }
      if (j - l < r - i) sortRange(l, j), l = i; else sortRange(i, r), r = j;
    }
  };
  sortRange(0, n - 1);
  printf("%d\\n", a[n / 2]);`);

const shortestPaths = (search) => `#include <bits/stdc++.h>
using namespace std;
int main() {
  int n, m, u, v, w;
  scanf("%d %d", &n, &m);
  vector<vector<pair<int, int>>> edges(n + 1);
  while (m--) scanf("%d %d %d", &u, &v, &w), edges[u].push_back({v, w}), edges[v].push_back({u, w});
  vector<long long> d(n + 1, 1e18);
  d[1] = 0;
  ${search}
  printf("%lld\\n", d[n]);
}`;

const SPFA = `queue<int> next({1}); vector<char> isQueued(n + 1);
  for (; !next.empty(); next.pop()) {
    isQueued[u = next.front()] = 0;
    for (auto [v, w] : edges[u]) if (d[u] + w < d[v]) {
      d[v] = d[u] + w;
      if (!isQueued[v]) isQueued[v] = 1, next.push(v);
    }
  }`;

const CARELESS_DIJKSTRA = `priority_queue<pair<long long, int>> next;
  for (next.push({0, 1}); !next.empty();) {
    u = next.top().second;
    next.pop();
    for (auto [v, w] : edges[u]) if (d[u] + w < d[v]) d[v] = d[u] + w, next.push({-d[v], v});
  }`;

const onTree = (query) => `#include <bits/stdc++.h>
using namespace std;
int main() {
  int n, q, u, v;
  scanf("%d %d", &n, &q);
  vector<vector<int>> edges(n + 1);
  for (int i = 1; i < n; i++) scanf("%d %d", &u, &v), edges[u].push_back(v), edges[v].push_back(u);
  vector<int> parent(n + 1), depth(n + 1), order = {1};
  for (int i = 0; i < n; i++) for (int next : edges[u = order[i]]) {
    if (next != parent[u]) parent[next] = u, depth[next] = depth[u] + 1, order.push_back(next);
  }
  long long sum = 0;
  while (q--) { scanf("%d %d", &u, &v); ${query} }
  printf("%lld\\n", sum);
}`;

const CLIMB = 'for (; u != v; sum++) depth[u] > depth[v] ? u = parent[u] : v = parent[v];';
const SCAN_SIBLINGS = 'for (int sibling : edges[parent[u]]) sum += depth[sibling];';

const STORES_SOME_KEYS = `#include <bits/stdc++.h>
int main() {
  std::unordered_set<long long> seen;
  long long q, kind, key, found = 0;
  for (scanf("%lld", &q); q--;) scanf("%lld %lld", &kind, &key), kind ? found += seen.count(key) : seen.insert(key).second;
  printf("%lld\\n", found);
}`;

const python = (expression) => `input()\na = list(map(int, input().split()))\nprint(len(${expression}))\n`;

const VICTIMS = [
  ['`unordered_map`', 'anti-hash-gcc', ARRAY, 'a.cpp', counting('')],
  ['`unordered_map` from 3 buckets', 'anti-hash-older-gcc', ARRAY, 'a.cpp', counting('seen.rehash(3);')],
  ['`unordered_set` that stores half of the keys', 'anti-hash-gcc', TABLE, 'a.cpp', STORES_SOME_KEYS],
  ["Python's `dict`", 'anti-hash-python-dict', ARRAY, 'a.py', python('{x: 1 for x in a}')],
  ["Python's `set`", 'anti-hash-python-set', ARRAY, 'a.py', python('set(a)')],
  ['Quicksort, first item', 'sorted', ARRAY, 'a.cpp', quicksort('x')],
  ['Quicksort, middle item', 'anti-quicksort-middle', ARRAY, 'a.cpp', quicksort('y')],
  [
    'Quicksort, median of three',
    'anti-quicksort-median',
    ARRAY,
    'a.cpp',
    quicksort('max(min(x, y), min(max(x, y), z))'),
  ],
  ['SPFA', 'anti-spfa', GRAPH, 'a.cpp', shortestPaths(SPFA)],
  ['Dijkstra that expands stale entries', 'anti-dijkstra', GRAPH, 'a.cpp', shortestPaths(CARELESS_DIJKSTRA)],
  ['Climbing from both ends of a path', 'far-apart', TREE, 'a.cpp', onTree(CLIMB)],
  ['Visiting all siblings of a vertex', 'star', TREE, 'a.cpp', onTree(SCAN_SIBLINGS)],
];

/** Returns a function from a family's name to the path of its largest test. */
const deriveTests = (notation, name) => {
  write(`${name}/reference.ts`, 'export default () => "0";');
  write(`${name}/problem.yaml`, `format: 1\ninput: ${JSON.stringify(notation)}\nreference: reference.ts\n`);
  const folder = join(ROOT, `${name}-tests`);
  assize(['generate', join(ROOT, name), '--out', folder]);
  const files = readdirSync(join(folder, 'all')).sort();
  return (family) =>
    join(
      folder,
      'all',
      files.findLast((file) => file.replace(/^\d+-/, '') === `${family}.in`),
    );
};

const commandFor = (name, text) => {
  const source = write(name, text);
  if (name.endsWith('.py')) {
    return `python3 ${source}`;
  }
  execaSync('g++', ['-O2', '-std=c++17', source, '-o', `${source}.run`]);
  return `${source}.run`;
};

export const measureKillers = () => {
  const tests = new Map(
    [ARRAY, GRAPH, TREE, TABLE].map((notation, index) => [notation, deriveTests(notation, `killers-${index}`)]),
  );
  return VICTIMS.map(([victim, family, notation, name, text]) => {
    const command = commandFor(name, text);
    const cpuMsOn = (wanted) =>
      cpuMsOf(`sh -c 'ulimit -t ${MAX_SECONDS}; ${command} <${tests.get(notation)(wanted)}; true' 2>/dev/null`);
    return {
      work: `${victim}, on \`${family}\``,
      unit: 'ms',
      ours: cpuMsOn(family),
      against: { '`random`': cpuMsOn('random') },
    };
  });
};
