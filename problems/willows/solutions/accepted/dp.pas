// Sorts by growth, then finds the most that each number of days can remove with one knapsack.
program willows;
var
  n, t, i, j, height, growth, newV, newS, cut: longint;
  v, s, removed: array[0..60] of longint;
begin
  read(n, t);
  height := 0;
  growth := 0;
  s[0] := 0;
  for i := 1 to n do
  begin
    read(newV, newS);
    height := height + newV;
    growth := growth + newS;
    j := i;
    while s[j - 1] > newS do
    begin
      v[j] := v[j - 1];
      s[j] := s[j - 1];
      dec(j);
    end;
    v[j] := newV;
    s[j] := newS;
  end;

  for j := 0 to n do removed[j] := 0;
  for i := 1 to n do
    for j := i downto 1 do
    begin
      cut := removed[j - 1] + v[i] + j * s[i];
      if cut > removed[j] then removed[j] := cut;
    end;

  j := 1;
  while height + j * growth - removed[j] >= t do inc(j);
  writeln(j);
end.
