# Gives each day-one score, weakest first, the best free day-two score if that reaches x.
n, x = map(int, input().split())
a = sorted(map(int, input().split()))
b = sorted(map(int, input().split()))
for score in a:
    if score + b[-1] >= x:
        b.pop()
print(1, n - len(b))
