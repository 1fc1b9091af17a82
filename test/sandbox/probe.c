/*
 * Reads "MODE ARGUMENT" from standard input, tries it, and prints "done" or "refused".
 * Every mode is bounded in time, memory and output, so it does no harm if the sandbox fails.
 */
#define _GNU_SOURCE
#include <arpa/inet.h>
#include <assert.h>
#include <dirent.h>
#include <fcntl.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <sys/shm.h>
#include <sys/stat.h>
#include <sys/syscall.h>
#include <sys/un.h>
#include <time.h>
#include <unistd.h>

#define MIB (1L << 20)
#define MODE(name) if (!strcmp(mode, name))

static char mode[64], argument[4096], block[MIB];
static long number;

static void *burn(void *unused) {
  struct timespec used;
  do {
    for (volatile int turn = 0; turn < 100000; turn++) continue;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &used);
  } while (used.tv_sec * 1000 + used.tv_nsec / 1000000 < number);
  return unused;
}

static long descend(long depth) {
  volatile long frame[8] = {depth};
  long below = depth ? descend(depth - 1) : 0;
  return below + (frame[0] == depth);
}

static __attribute__((noinline)) int fill_locals(void) {
  volatile char locals[8 * MIB];
  for (long at = 0; at < 8 * MIB; at += 512) locals[at] = 1;
  return locals[512];
}

static int fill(int fd, long megabytes) {
  while (megabytes--) if (write(fd, block, MIB) != MIB) return 0;
  return 1;
}

static int store(int deleted, int mapped) {
  for (char name[] = "a"; name[0] < 'i'; name[0]++) {
    int fd = open(name, O_RDWR | O_CREAT, 0600);
    if (deleted) unlink(name);
    if (!fill(fd, 1)) return 0;
    if (mapped) mmap(0, 4096, PROT_READ, MAP_SHARED, fd, 0), close(fd);
  }
  return usleep(number * 1000) == 0;
}

static const char *beside(const char *suffix) {
  static char path[4200];
  snprintf(path, sizeof path, "%s%s", argument, suffix);
  return path;
}

static int try_files(void) {
  MODE("read") return read(open(argument, O_RDONLY), block, 1) == 1;
  MODE("list") return opendir(argument) != NULL;
  MODE("append") return write(open(argument, O_WRONLY | O_APPEND), "x", 1) == 1;
  MODE("create") return open(beside(".new"), O_WRONLY | O_CREAT, 0600) >= 0;
  MODE("mkdir") return mkdir(beside(".new"), 0700) == 0;
  MODE("truncate") return truncate(argument, 0) == 0;
  MODE("truncate-on-open") return open(argument, O_RDONLY | O_TRUNC) >= 0;
  MODE("chmod") return chmod(argument, 0777) == 0;
  MODE("fchmod") return fchmod(open(argument, O_RDONLY), 0777) == 0;
  MODE("chown") return chown(argument, getuid(), getgid()) == 0;
  MODE("times") return utimensat(AT_FDCWD, argument, (struct timespec[]){{1, 0}, {1, 0}}, 0) == 0;
  MODE("unlink") return unlink(argument) == 0;
  MODE("rename") return rename(argument, beside(".new")) == 0;
  MODE("link") return link(argument, "link") == 0;
  MODE("symlink") return symlink(argument, "link") == 0;
  MODE("lock") return flock(open(argument, O_RDONLY), LOCK_EX | LOCK_NB) == 0;
  MODE("mark") return open(argument, O_WRONLY | O_CREAT | O_EXCL, 0600) >= 0;
  MODE("browse") return readdir(opendir(".")) != NULL;
  MODE("mark-and-erase") return open("mark", O_WRONLY | O_CREAT, 0600) >= 0 && unlink("mark") == 0;
  MODE("see-traces") {
    struct stat folder;
    return stat(".", &folder) == 0 && (folder.st_atime != 0 || folder.st_mtime != 0);
  }
  MODE("descriptors") {
    for (int fd = 3; fd < 64; fd++) if (fcntl(fd, F_GETFD) >= 0) return 1;
    return 0;
  }
  MODE("getenv") return getenv(argument) != NULL;
  return -1;
}

static int try_processes(void) {
  MODE("tcp") {
    struct sockaddr_in address = {AF_INET, htons(number), {htonl(INADDR_LOOPBACK)}, {0}};
    return connect(socket(AF_INET, SOCK_STREAM, 0), (void *)&address, sizeof address) == 0;
  }
  MODE("unix") {
    struct sockaddr_un address = {AF_UNIX, ""};
    memcpy(address.sun_path, argument, sizeof address.sun_path - 1);
    return connect(socket(AF_UNIX, SOCK_STREAM, 0), (void *)&address, sizeof address) == 0;
  }
  MODE("udp") return socket(AF_INET, SOCK_DGRAM, 0) >= 0;
  MODE("socket-pair") return socketpair(AF_UNIX, SOCK_STREAM, 0, (int[2]){0}) == 0;
  MODE("kill") return number > 1 && kill(number, SIGCONT) == 0;
  MODE("tkill") return syscall(SYS_tkill, number, SIGCONT) == 0;
  MODE("tgkill") return syscall(SYS_tgkill, number, number, SIGCONT) == 0;
  MODE("sigqueue") return number > 1 && sigqueue(number, SIGCONT, (union sigval){0}) == 0;
  MODE("own") return fcntl(0, F_SETOWN, (int)number) == 0;
  MODE("prlimit") return number > 1 && prlimit(number, RLIMIT_CORE, &(struct rlimit){0, 0}, NULL) == 0;
  MODE("renice") return number > 1 && setpriority(PRIO_PROCESS, number, 19) == 0;
  MODE("daemon") {
    prctl(PR_SET_NAME, argument);
    pid_t child = fork();
    if (child == 0) setsid(), close(0), close(1), close(2), sleep(20), _exit(0);
    usleep(50000);
    return child > 0;
  }
  return -1;
}

static int hold(long megabytes) {
  volatile char *bytes = malloc(megabytes * MIB);
  for (long at = 0; at < megabytes * MIB; at += 4096) bytes[at] = 1;
  return usleep(300000) == 0;
}

/* Keeps a whole file resident for a while, and lets it go. */
static int visit(const char *path) {
  struct stat file;
  int fd = open(path, O_RDONLY);
  if (fstat(fd, &file) < 0) return 0;
  void *pages = mmap(0, file.st_size, PROT_READ, MAP_PRIVATE | MAP_POPULATE, fd, 0);
  return usleep(300000) == 0 && munmap(pages, file.st_size) == 0;
}

static int try_memory(void) {
  MODE("map") return visit(argument);
  MODE("map-then-hold") return visit(argument) && hold(40);
  MODE("hold-in-children") {
    for (int child = 0; child < 4; child++) {
      pid_t pid = fork();
      if (pid < 0) return 0;
      if (pid == 0) hold(number), sleep(5), _exit(0);
    }
    return sleep(5) == 0;
  }
  MODE("memfd") return memfd_create("held", 0) >= 0;
  MODE("shared-map") return mmap(0, MIB, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED;
  MODE("shared-zero") return mmap(0, MIB, PROT_WRITE, MAP_SHARED, open("/dev/zero", O_RDWR), 0) != MAP_FAILED;
  MODE("system-v") return shmctl(shmget(IPC_PRIVATE, MIB, 0600), IPC_RMID, NULL) == 0;
  MODE("read-back") return fill(2, 1) && read(open("/dev/stderr", O_RDONLY), block, 1) == 1;
  MODE("big-pipe") {
    int ends[2];
    return pipe(ends) == 0 && fcntl(ends[0], F_SETPIPE_SZ, MIB) >= 0;
  }
  MODE("many-pipes") {
    for (int ends[2], count = 0; count < 100; count++) if (pipe(ends) < 0) return 0;
    return 1;
  }
  MODE("files") return store(0, 0);
  MODE("deleted-files") return store(1, 0);
  MODE("mapped-files") return store(1, 1);
  MODE("page-tables") { /* Reading maps the one page of zeros, which is never resident. */
    volatile char *pages = mmap(0, 16384 * 2 * MIB, PROT_READ, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
    madvise((void *)pages, 16384 * 2 * MIB, MADV_NOHUGEPAGE);
    for (long table = 0; table < 16384; table++) (void)pages[table * 2 * MIB];
    return usleep(number * 1000) == 0;
  }
  return -1;
}

static int try_limits(void) {
  MODE("nothing") return 1;
  MODE("echo") puts(argument), exit(0);
  MODE("assert") assert(0);
  MODE("null") return *(volatile int *)number;
  MODE("exit") exit(number);
  MODE("raise") return kill(getpid(), number);
  MODE("wrong-then-crash") puts("wrong"), fflush(stdout), abort();
  MODE("dump-core") {
    struct rlimit core;
    getrlimit(RLIMIT_CORE, &core);
    setrlimit(RLIMIT_CORE, &(struct rlimit){core.rlim_max, core.rlim_max});
    printf("%lu", (unsigned long)core.rlim_max), fflush(stdout), abort();
  }
  MODE("cpu-rlimit") {
    struct rlimit cpu;
    getrlimit(RLIMIT_CPU, &cpu);
    printf("%lu", (unsigned long)cpu.rlim_cur), exit(0);
  }
  MODE("recurse") return descend(number) == number + 1;
  MODE("locals") return fill_locals();
  MODE("burn") return !burn(NULL);
  MODE("burn-twice") {
    pthread_t other;
    return !pthread_create(&other, NULL, burn, NULL) && !burn(NULL) && !pthread_join(other, NULL);
  }
  MODE("sleep") return prctl(PR_SET_NAME, argument), !sleep(20);
  MODE("nap") return prctl(PR_SET_NAME, argument), !sleep(2);
  MODE("flood") return fill(number, 512);
  MODE("drain") {
    while (getchar() != EOF) continue;
    return 1;
  }
  return -1;
}

int main(void) {
  alarm(30);
  if (scanf("%63s", mode) != 1) return 2;
  if (getchar() == ' ' && scanf("%4095[^\n]", argument) == 1) number = atol(argument);
  int (*const families[])(void) = {try_files, try_processes, try_memory, try_limits};
  for (int index = 0; index < 4; index++) {
    int outcome = families[index]();
    if (outcome >= 0) return puts(outcome ? "done" : "refused") < 0;
  }
  return 2;
}
