# Skips day-two scores that are too low without checking that any are left.
n, x = map(int, input().split())
a = sorted(map(int, input().split()), reverse=True)
b = sorted(map(int, input().split()))
worst = j = 0
while j < n:
    while a[worst] + b[j] < x:
        j += 1
    worst += 1
    j += 1
print(1, worst)
