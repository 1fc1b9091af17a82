export const ECHO = '#include <iostream>\nint main() { int n; std::cin >> n; std::cout << n << "\\n"; }\n';

export const ECHO_PROBLEM = `format: 1
input: n:1..1e9
reference: reference.ts
checker: checker.ts
derivedTests: false
`;

export const ECHO_REFERENCE = 'export default ({ n }) => n;\n';

export const ECHO_CHECKER = `export default ({ input, output, answer }) => {
  if (output.integer('n') !== answer.integer('n') || input.n < 1) output.reject('Not the input.');
};
`;

/** Starts its first argument as many times as its second says, and does nothing else. */
export const LAUNCHER = `#include <fcntl.h>
#include <stdlib.h>
#include <sys/wait.h>
#include <unistd.h>
int main(int argc, char **argv) {
  for (int left = atoi(argv[2]); left > 0; left--) {
    lseek(0, 0, SEEK_SET);
    if (vfork() == 0) _exit(execl(argv[1], argv[1], (char *)0));
    wait(0);
  }
}
`;

/** Small willows inputs that always have an answer. */
export const GENERATOR = `#include <cstdlib>
#include <iostream>
int main(int, char **argv) {
  std::srand(std::atoi(argv[1]));
  int n = 1 + std::rand() % 8;
  std::cout << n << " " << 300 + std::rand() % 100 << "\\n";
  while (n--) std::cout << 1 + std::rand() % 99 << " " << 1 + std::rand() % 9 << "\\n";
}
`;

export const includingAllHeaders = (number) => `#include <bits/stdc++.h>
using namespace std;
int main() {
  int n;
  cin >> n;
  vector<int> a(n, ${number});
  sort(a.begin(), a.end());
  cout << a.size() << "\\n";
}
`;

/** Prints 50 MB of numbers, each followed by \`gap\`. */
export const printer = (gap) => `#include <stdio.h>
int main(void) {
  static char block[1000001];
  for (int at = 0; at < 100000; at++) sprintf(block + 10 * at, "%d${gap}", 100000000 + at);
  for (int count = 0; count < 50; count++) fwrite(block, 1, 1000000, stdout);
}
`;

/** Computes for `steps` steps, then prints its input. */
export const busyLoop = (steps) => `#include <stdio.h>
int main(void) {
  unsigned long long x = 1;
  for (long step = 0; step < ${steps}; step++) x = x * 6364136223846793005ULL + (x >> 7);
  int n = 0;
  if (x != 42) scanf("%d", &n);
  printf("%d\\n", n);
}
`;
