export const LINE_SAMPLES = [
  'n:1..200; n times: x:1..150 distinct y:0..9 sorted',
  't:1..50; t times { n:1..300; a[n]:1..1e9 }; where sum(n) <= 300',
  't:1..50; t times { n:1..99 k:1..99; where k <= n; s:str(n, "ab") }; where sum(len(s)) <= 200',
  't:1..20; t times { n:2..99 m:1..200; graph(n, m, connected) }; where sum(n) <= 99 and sum(m) <= 200',
  't:1..5; t times { q:1..5; q times { n:1..9; p[n]:perm; tree(n) } }',
];
