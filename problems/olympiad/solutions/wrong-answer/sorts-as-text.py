# Sorts the scores before turning them into numbers, so 10 comes before 9.
n, x = map(int, input().split())
a, b = ([int(word) for word in sorted(input().split())] for _ in range(2))
worst = 0
for score in a:
    worst += score + b[n - 1 - worst] >= x
print(1, worst)
