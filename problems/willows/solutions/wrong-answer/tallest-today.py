# Cuts the tallest willow each day.
n, t = map(int, input().split())
heights, growths = zip(*(map(int, input().split()) for _ in range(n)))
for day in range(1, 1000):
    heights = [height + growth for height, growth in zip(heights, growths)]
    heights[heights.index(max(heights))] = 0
    if sum(heights) < t:
        break
print(day)
