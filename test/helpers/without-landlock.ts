import { execa, execaSync } from 'execa';
import { cliPath } from './cli.js';
import { fileWith } from './files.js';

// Landlock's three calls have the same numbers on every architecture.
const SOURCE = `
#include <errno.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <stddef.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <unistd.h>

int main(int argc, char **argv) {
  struct sock_filter code[] = {
      BPF_STMT(BPF_LD | BPF_W | BPF_ABS, offsetof(struct seccomp_data, nr)),
      BPF_JUMP(BPF_JMP | BPF_JGE | BPF_K, 444, 0, 2),
      BPF_JUMP(BPF_JMP | BPF_JGT | BPF_K, 446, 1, 0),
      BPF_STMT(BPF_RET | BPF_K, SECCOMP_RET_ERRNO | ENOSYS),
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

let wrapper = '';

/** The path of a program that runs its arguments as if the kernel had no Landlock. */
export const withoutLandlock = () => {
  if (wrapper === '') {
    const source = fileWith('without-landlock.c', SOURCE);
    execaSync('gcc', [source, '-o', `${source}.run`]);
    wrapper = `${source}.run`;
  }
  return wrapper;
};

/** Like `assize`, on a machine with no Landlock. */
export const assizeWithoutLandlock = (args, options = {}) =>
  execa(withoutLandlock(), [process.execPath, cliPath(), ...args], { reject: false, stdin: 'ignore', ...options });
