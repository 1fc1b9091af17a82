import { execa, execaSync } from 'execa';
import { cliPath } from './cli.js';
import { fileWith } from './files.js';

// Landlock's three calls have the same numbers on every architecture.
const LANDLOCK_CALLS = ['444', '445', '446'];

const refusalOf = (call) =>
  `BPF_JUMP(BPF_JMP | BPF_JEQ | BPF_K, ${call}, 0, 1), BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),`;

const sourceWithout = (calls) => `
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/syscall.h>
#include <unistd.h>

int main(int argc, char **argv) {
  struct sock_filter code[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      ${calls.map(refusalOf).join('\n')}
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ALLOW),
  };
  struct sock_fprog filter = {sizeof code / sizeof *code, code};
  if (argc > 1 && !prctl(PR_SET_NO_NEW_PRIVS, 1, 0, 0, 0) && !prctl(PR_SET_SECCOMP, SECCOMP_MODE_FILTER, &filter)) {
    execvp(argv[1], argv + 1);
  }
  perror("without-landlock");
  return 125;
}
`;

/** The path of a program that runs its arguments as if the kernel had no Landlock, and none of `otherCalls`. */
export const withoutLandlock = (otherCalls = []) => {
  const calls = [...LANDLOCK_CALLS, ...otherCalls.map((name) => `SYS_${name}`)];
  const source = fileWith('without-landlock.c', sourceWithout(calls));
  execaSync('gcc', [source, '-o', `${source}.run`]);
  return `${source}.run`;
};

/** Like `assize`, on a machine with no Landlock. */
export const assizeWithoutLandlock = (args, { otherCalls = [], ...options } = {}) =>
  execa(withoutLandlock(otherCalls), [process.execPath, cliPath(), ...args], {
    reject: false,
    stdin: 'ignore',
    ...options,
  });
