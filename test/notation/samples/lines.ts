export const LINE_SAMPLES = [
  'n:1..200; n times: x:1..150 distinct y:0..9 sorted',
  't:1..50; t times { n:1..300; a[n]:1..1e9 }; where sum(n) <= 300',
  't:1..50; t times { n:1..99 k:1..99; where k <= n; s:str(n, "ab") }; where sum(len(s)) <= 200',
  't:1..20; t times { n:2..99 m:1..200; graph(n, m, connected) }; where sum(n) <= 99 and sum(m) <= 200',
  't:1..5; t times { q:1..5; q times { n:1..9; p[n]:perm; tree(n) } }',
  'n:1..99 q:1..99; q times: "1" i:1..n x:0..1e9 | "2" i:1..n r:i..n where i + r != 4 | "POP"',
  'q:1..30; q times: t:1..99 sorted "ADD" x:1..99 distinct | "SET" k:0..5 { x2[k]:1..9 } | "S" s:str(1..3, "ab")',
  'n:1..50; "signs:" op[n]:"+"|"-"; ""; ans:("YES" | "NO WAY")',
  'n:2..50; n-1 times i: p:1..i; n times i { row[i]:0..9 }; b[i of n]:0..i+3',
  'n:1..52; n times distinct: r:1..13 s:"C"|"D"|"H"|"S"; n times sorted: u:1..9 v:1..9 where u != v',
  '1..9 times until "0" { n:0..9; a[n]:0..9 }; 0..50 times until end: b[0..6]:1..9 "0"',
  'n:1..30; n times distinct(x, y) sorted(w): "("x:1..6","y:1..6")" w:0..99; s:str(1..3, "ab")"/"k:-5..5',
];
