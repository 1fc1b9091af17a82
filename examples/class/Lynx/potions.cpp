// Handed in before it was finished.
#include <cstdio>

int main() {
  int n, k;
  scanf("%d %d", &n, &k);
  printf("%d\n", best);
}
