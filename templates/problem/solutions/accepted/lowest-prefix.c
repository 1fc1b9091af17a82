// The best run that ends on a day starts just after the lowest running total before it.
#include <stdio.h>

int main(void) {
  int n;
  if (scanf("%d", &n) != 1) return 1;
  long long total = 0, lowest = 0, best = 0;
  for (int day = 0; day < n; day++) {
    int profit;
    if (scanf("%d", &profit) != 1) return 1;
    total += profit;
    if (day == 0 || total - lowest > best) best = total - lowest;
    if (total < lowest) lowest = total;
  }
  printf("%lld\n", best);
}
