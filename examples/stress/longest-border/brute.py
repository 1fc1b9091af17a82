# Tries every length.
s = input()
print(max(k for k in range(len(s)) if s.endswith(s[:k])))
