# Each day adds the willow that gains most when slotted in by growth: the best sets of willows are nested.
n, t = map(int, input().split())
willows = [tuple(map(int, input().split())) for _ in range(n)]
total = sum(height for height, _ in willows)
daily = sum(growth for _, growth in willows)
cut = []


def gain(willow):
    height, growth = willow
    return height + growth + sum(max(growth, other) for other in cut)


while not cut or total >= t:
    best = max(willows, key=gain)
    total += daily - gain(best)
    willows.remove(best)
    cut.append(best[1])
print(len(cut))
