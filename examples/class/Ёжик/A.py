# Sorts by growth, then finds the most that each number of days can remove with one knapsack.
import sys

n, t, *rest = map(int, sys.stdin.read().split())
heights, growths = rest[0::2], rest[1::2]

removed = [0]
for growth, height in sorted(zip(growths, heights)):
    removed.append(0)
    for day in range(len(removed) - 1, 0, -1):
        removed[day] = max(removed[day], removed[day - 1] + height + day * growth)

print(next(day for day in range(1, n + 1) if sum(heights) + day * sum(growths) - removed[day] < t))
