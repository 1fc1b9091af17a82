# yaml-language-server: $schema=problem.schema.json
# Only format, input and reference are required. Paths start from this file.
format: 1
title: Best run
limits: { time: 1s, memory: 256MB }

# One line here for each line of the input. Assize validates every test by it, and derives tests from it.
input: |
  n:1..1e5
  a[n]:-1e9..1e9

# Gives the answers. A program in any language works too, like reference.cpp.
reference: reference.ts

# Slow but plainly right. `assize verify` compares the reference with it on small inputs.
brute: brute.ts

# Tests aimed at this task's likely mistakes, which the derived tests know nothing about.
generator: generator.ts

# Or lines, exact, floats, yesno, or a file of your own when several answers are right.
checker: tokens

# For partial scores:
# groups:
#   - { name: small, points: 30, where: n <= 1000 }
#   - { name: full, points: 70, needs: [small] }
