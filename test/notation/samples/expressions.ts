export const EXPRESSION_SAMPLES = [
  'n:1..200 k:-n..n-1; a[n]:-2^63..2^63-1',
  'n:2..50 q:0..90; q times: l:1..n r:l+1..n',
  'n:1..200; a[n]:1..100 distinct',
  'n:0..200; a[n]:-1e18..1e18 sorted',
  'n:1..200; a[n]:1..n+2 distinct sorted',
];
