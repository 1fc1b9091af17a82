# Walks outward from every vertex.
n = int(input())
neighbours = {vertex: set() for vertex in range(1, n + 1)}
for _ in range(n - 1):
    u, v = map(int, input().split())
    neighbours[u].add(v)
    neighbours[v].add(u)


def farthest(start):
    seen, ring, steps = set(), {start}, -1
    while ring:
        seen |= ring
        ring = {v for u in ring for v in neighbours[u]} - seen
        steps += 1
    return steps


print(max(map(farthest, neighbours)))
