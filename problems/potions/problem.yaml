format: 1
title: Potions
limits: { time: 2s, memory: 256MB }
files: { input: input.txt, output: output.txt }
input: |
  n:1..2000 k:-1e7..1e7
  a[n]:-1e4..1e4
reference: reference.ts
brute: brute.ts
generator: ../../generators/potions.ts
checker: ../../checkers/potions.ts
