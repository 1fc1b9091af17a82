format: 1
title: Olympiad
limits: { time: 2s, memory: 256MB }
input: |
  n:1..1e5 x:0..2e5
  a[n]:0..1e5
  b[n]:0..1e5
  where max(a) + max(b) >= x
reference: reference.ts
brute: brute.ts
generator: ../../generators/olympiad.ts
checker: ../../checkers/olympiad.ts
