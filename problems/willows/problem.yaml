format: 1
title: Willows
limits: { time: 1s, memory: 64MB }
input: |
  n:1..60 t:1..1e6
  n times: v:1..1e5 s:1..1e5
validator: validator.ts
reference: reference.ts
brute: brute.ts
generator: ../../generators/willows.ts
checker: ../../checkers/willows.ts
groups:
  - { name: small, points: 30, where: n <= 9 }
  - { name: full, points: 70, needs: [small] }
