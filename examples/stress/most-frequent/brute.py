# Counts each value afresh.
for _ in range(int(input())):
    input()
    a = input().split()
    print(max(map(a.count, a)))
