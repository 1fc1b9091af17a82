/* Compiles the table in syscalls.h to a seccomp filter: a binary search on the call's number, then its terms. */
#include "runner.h"

#include <errno.h>

#ifdef CAN_CONFINE
#include <fcntl.h>
#include <linux/audit.h>
#include <linux/filter.h>
#include <linux/seccomp.h>
#include <sched.h>
#include <signal.h>
#include <sys/ioctl.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/socket.h>
#include <unistd.h>

#include "syscalls.h"

#ifdef __x86_64__
#define ARCHITECTURE AUDIT_ARCH_X86_64
#else
#define ARCHITECTURE AUDIT_ARCH_AARCH64
#endif

#define ALLOW SECCOMP_RET_ALLOW
#define ERROR(number) (SECCOMP_RET_ERRNO | (number))
#define REFUSE ERROR(EPERM)
#define ALLOW_ONLY(otherwise, ...) \
  allow_only(otherwise, (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t))

static struct sock_filter code[1024];
static unsigned short length;
static bool jump_too_long;

static void emit(uint16_t operation, uint32_t value, uint8_t skip_if_true, uint8_t skip_if_false) {
  code[length++] = (struct sock_filter){operation, skip_if_true, skip_if_false, value};
}

static void load(uint32_t offset) { emit(BPF_LD | BPF_W | BPF_ABS, offset, 0, 0); }
/* The low half. The kernel reads no more of any argument that is tested here. */
static void load_argument(uint32_t index) { load((uint32_t)offsetof(struct seccomp_data, args) + 8 * index); }
static void mask(uint32_t bits) { emit(BPF_ALU | BPF_AND | BPF_K, bits, 0, 0); }
static void answer(uint32_t action) { emit(BPF_RET | BPF_K, action, 0, 0); }

static void answer_if(uint32_t value, uint32_t action) {
  emit(BPF_JMP | BPF_JEQ | BPF_K, value, 0, 1);
  answer(action);
}

static void answer_unless(uint32_t value, uint32_t action) {
  emit(BPF_JMP | BPF_JEQ | BPF_K, value, 1, 0);
  answer(action);
}

static void allow_only(uint32_t otherwise, const uint32_t *values, size_t count) {
  for (size_t index = 0; index < count; index++) emit(BPF_JMP | BPF_JEQ | BPF_K, values[index], (uint8_t)(count - index), 0);
  answer(otherwise);
  answer(ALLOW);
}

static void emit_cloning(const struct command *command) {
  const uint32_t thread = CLONE_THREAD | CLONE_FILES;
  const uint32_t escapes = CLONE_NEWNS | CLONE_NEWUSER | CLONE_NEWPID | CLONE_NEWNET | CLONE_NEWIPC | CLONE_NEWUTS |
                           CLONE_NEWCGROUP | CLONE_PARENT;
  load_argument(0);
  mask(command->may_fork ? escapes : escapes | thread);
  ALLOW_ONLY(REFUSE, command->may_fork ? 0 : thread);
}

static void emit_signalling(const struct command *command, uint32_t signal_argument) {
  if (command->may_fork && landlock_version() >= 6) {
    answer(ALLOW); /* Landlock keeps them among the compiler's own processes. */
    return;
  }
  load_argument(0);
  emit(BPF_JMP | BPF_JEQ | BPF_K, 0, 2, 0); /* its own process group */
  answer_unless((uint32_t)getpid(), REFUSE);
  /* Its own SIGKILL arrives as SIGSYS, so a real SIGKILL always comes from outside and is never the program's fault. */
  load_argument(signal_argument);
  answer_if(SIGKILL, SECCOMP_RET_KILL_PROCESS);
  answer(ALLOW);
}

static void emit_opening(uint32_t flags_argument) {
  /* A nameless file would escape the scratch folder's count. Callers fall back to a named one. */
  load_argument(flags_argument);
  mask(O_TMPFILE);
  answer_if(O_TMPFILE, ERROR(EOPNOTSUPP));
  /* Before its version 3, Landlock lets a file that is opened for reading be truncated. */
  load_argument(flags_argument);
  mask(O_ACCMODE | O_TRUNC);
  ALLOW_ONLY(REFUSE, O_RDONLY, O_WRONLY, O_RDWR, O_WRONLY | O_TRUNC, O_RDWR | O_TRUNC);
}

/* A program that lowered its own CPU limit would die of a SIGKILL that looks like one from outside. */
static void emit_limiting(uint32_t resource_argument) {
  if (resource_argument == 1) {
    load_argument(0);
    answer_unless(0, REFUSE);
    load_argument(2); /* a null pointer here, in both halves, only reads the limit */
    emit(BPF_JMP | BPF_JEQ | BPF_K, 0, 0, 3);
    load((uint32_t)offsetof(struct seccomp_data, args[2]) + 4);
    answer_if(0, ALLOW);
  }
  load_argument(resource_argument);
  answer_if(RLIMIT_CPU, REFUSE);
  answer(ALLOW);
}

static void emit_terms(const struct command *command, enum terms terms) {
  switch (terms) {
  case UNLISTED: answer(ERROR(ENOSYS)); break;
  case ALWAYS: answer(ALLOW); break;
  case FORBIDDEN: answer(REFUSE); break;
  case UNSUPPORTED: answer(ERROR(EOPNOTSUPP)); break;
  case IF_FORKING: answer(command->may_fork ? ALLOW : REFUSE); break;
  case PRETENDED: answer(command->may_fork ? ERROR(0) : REFUSE); break;
  case CLONING: emit_cloning(command); break;
  case SIGNALLING_1: emit_signalling(command, 1); break;
  case SIGNALLING_2: emit_signalling(command, 2); break;
  case OPENING_1: emit_opening(1); break;
  case OPENING_2: emit_opening(2); break;
  case LIMITING_0: emit_limiting(0); break;
  case LIMITING_1: emit_limiting(1); break;
  case ON_ITSELF:
    load_argument(0);
    ALLOW_ONLY(REFUSE, 0, (uint32_t)getpid());
    break;
  case MAPPING: /* Shared anonymous pages stay in memory after they leave the resident set. */
    load_argument(3);
    mask(MAP_SHARED | MAP_ANONYMOUS);
    answer_if(MAP_SHARED | MAP_ANONYMOUS, REFUSE);
    answer(ALLOW);
    break;
  case FILE_CONTROL: /* No owners, leases or locks, which reach other processes, and no larger pipes. */
    load_argument(1);
    ALLOW_ONLY(ERROR(EINVAL), F_DUPFD, F_DUPFD_CLOEXEC, F_GETFD, F_SETFD, F_GETFL, F_SETFL);
    break;
  case DEVICE_CONTROL:
    load_argument(1);
    ALLOW_ONLY(ERROR(ENOTTY), FIONREAD, FIONBIO, FIOCLEX, FIONCLEX);
    break;
  case PROCESS_CONTROL:
    load_argument(0);
    ALLOW_ONLY(ERROR(EINVAL), PR_SET_NAME, PR_GET_NAME);
    break;
  case SOCKET_PAIR: /* A connected pair reaches nothing but itself. */
    if (!command->may_fork && !command->may_pair_sockets) {
      answer(REFUSE);
      break;
    }
    load_argument(0);
    answer_unless(AF_UNIX, REFUSE);
    load_argument(1);
    mask(0xf);
    ALLOW_ONLY(REFUSE, SOCK_STREAM, SOCK_SEQPACKET);
    break;
  }
}

/* `starts` holds the first number of each of `count` stretches of calls that share their terms. */
static void emit_search(const struct command *command, const uint32_t *starts, size_t count) {
  if (count == 1) {
    emit_terms(command, TERMS[starts[0]]);
    return;
  }
  size_t half = count / 2;
  unsigned short branch = length;
  emit(BPF_JMP | BPF_JGE | BPF_K, starts[half], 0, 0);
  emit_search(command, starts, half);
  jump_too_long |= length - branch - 1 > UINT8_MAX;
  code[branch].jt = (uint8_t)(length - branch - 1);
  emit_search(command, starts + half, count - half);
}

/* Runs in the child, because the filter holds the child's own process id. */
bool enter_filter(const struct command *command) {
  uint32_t starts[SYSCALL_COUNT];
  size_t count = 0;
  for (uint32_t number = 0; number < SYSCALL_COUNT; number++) {
    if (number == 0 || TERMS[number] != TERMS[number - 1]) starts[count++] = number;
  }
  length = 0;
  load(offsetof(struct seccomp_data, arch));
  answer_unless(ARCHITECTURE, ERROR(ENOSYS));
  load(offsetof(struct seccomp_data, nr));
  emit_search(command, starts, count);
  if (jump_too_long) return errno = E2BIG, false;
  /* Without the flag, older kernels turn on a speculation defence that would slow the program and skew its time. */
  return syscall(SYS_seccomp, SECCOMP_SET_MODE_FILTER, SECCOMP_FILTER_FLAG_SPEC_ALLOW, &(struct sock_fprog){length, code}) == 0;
}

#else
bool enter_filter(const struct command *command) { return (void)command, errno = ENOSYS, false; }
#endif
