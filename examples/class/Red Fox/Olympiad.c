// By Hall's theorem, the pairs that fail are the largest excess of weak day-one scores over partners that lift them.
#include <stdio.h>

enum { TOP = 100000 };
static int a[TOP + 1], b[TOP + 1];

int main(void) {
  int n, x, score;
  scanf("%d %d", &n, &x);
  for (int i = 0; i < 2 * n; i++) {
    scanf("%d", &score);
    (i < n ? a : b)[score]++;
  }
  int excess = 0, largest = 0, partner = TOP;
  for (score = 0; score <= TOP; score++) {
    excess += a[score];
    while (partner >= 0 && score + partner >= x) excess -= b[partner--];
    if (excess > largest) largest = excess;
  }
  printf("1 %d\n", n - largest);
}
