# Sorts a set of the willows, which drops identical ones.
import sys

n, t, *rest = map(int, sys.stdin.read().split())
heights, growths = rest[0::2], rest[1::2]

removed = [0]
for growth, height in sorted(set(zip(growths, heights))):
    removed.append(0)
    for day in range(len(removed) - 1, 0, -1):
        removed[day] = max(removed[day], removed[day - 1] + height + day * growth)

days = range(1, len(removed))
print(next((day for day in days if sum(heights) + day * sum(growths) - removed[day] < t), n))
