/* Waits for a program, and stops it when it passes a limit, the run is cancelled or the judge is gone. */
#include "runner.h"

#include <errno.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/resource.h>
#include <sys/select.h>
#include <sys/wait.h>
#include <unistd.h>

#define TICK_US 4000
/* Measuring a family of processes means reading all of /proc. */
#define FORKING_TICK_US 40000
/* Waiting for a core is forgiven only up to this many wall limits. */
#define WALL_PATIENCE 10

static volatile sig_atomic_t terminated;

static void note_signal(int number) {
  if (number != SIGCHLD) terminated = 1;
}

/* Signals are blocked except inside pselect, so none is lost and no other call is interrupted. */
void catch_signals(void) {
  const int caught[] = {SIGCHLD, SIGTERM, SIGINT, SIGHUP};
  sigset_t blocked;
  sigemptyset(&blocked);
  for (size_t index = 0; index < sizeof caught / sizeof *caught; index++) {
    sigaction(caught[index], &(struct sigaction){.sa_handler = note_signal}, NULL);
    sigaddset(&blocked, caught[index]);
  }
  sigprocmask(SIG_SETMASK, &blocked, NULL);
  signal(SIGPIPE, SIG_IGN);
}

/* Sleeps until a signal, the timeout or word from the judge, and says whether it was the last. */
static bool judge_speaks(const struct timespec *timeout) {
  sigset_t none;
  fd_set readable;
  sigemptyset(&none);
  FD_ZERO(&readable);
  FD_SET(STDIN_FILENO, &readable);
  return pselect(STDIN_FILENO + 1, &readable, NULL, NULL, timeout, &none) > 0;
}

bool await_request(void) {
  while (!terminated && !judge_speaks(NULL)) continue;
  return !terminated;
}

static void raise_peak(struct usage *peak, struct usage now) {
  if (now.cpu_us > peak->cpu_us) peak->cpu_us = now.cpu_us;
  if (now.memory_bytes > peak->memory_bytes) peak->memory_bytes = now.memory_bytes;
  if (now.tasks > peak->tasks) peak->tasks = now.tasks;
}

static bool past_wall_limit(struct run *run) {
  int64_t limit = run->command->wall_us, elapsed = now_us() - run->started_us;
  if (elapsed <= limit) return false;
  int64_t queued = measure_queued_us(run);
  if (queued > run->queued_us) run->queued_us = queued;
  return elapsed - run->queued_us > limit || elapsed > limit * WALL_PATIENCE;
}

static const char *passed_limit(struct run *run) {
  const struct command *command = run->command;
  if (run->peak.memory_bytes > command->memory_bytes) return "memory";
  if (size_of(run->captured[0]) > command->output_bytes) return "stdout";
  if (size_of(run->captured[1]) > command->output_bytes) return "stderr";
  if (scratch_bytes(run) > command->file_bytes) return "files";
  if (run->peak.cpu_us > command->cpu_us) return "cpu";
  if (run->peak.tasks > MAX_TASKS) return "tasks";
  return run->pid && past_wall_limit(run) ? "wall" : NULL;
}

/* Leaves the process unreaped, so that its group id cannot be reused before we have killed the group. */
static bool has_ended(const struct run *run) {
  siginfo_t info = {0};
  return waitid(P_PID, (id_t)run->pid, &info, WEXITED | WNOHANG | WNOWAIT) < 0 || info.si_pid != 0;
}

static void finish(struct run *run) {
  struct rusage used;
  run->wall_us = now_us() - run->started_us;
  kill(-run->pid, SIGKILL);
  kill(run->pid, SIGKILL); /* Unconfined, it may have left its group. */
  if (wait4(run->pid, &run->wait_status, 0, &used) < 0) die("wait4");
  while (waitpid(-run->pid, NULL, 0) > 0) continue;
  run->pid = 0;
#ifdef __APPLE__
  int64_t memory_bytes = used.ru_maxrss;
#else
  int64_t memory_bytes = (int64_t)used.ru_maxrss * 1024;
#endif
  int64_t seconds = used.ru_utime.tv_sec + used.ru_stime.tv_sec;
  raise_peak(&run->peak, (struct usage){seconds * 1000000 + used.ru_utime.tv_usec + used.ru_stime.tv_usec, memory_bytes, 0});
  /* It may have passed a limit since the last look. */
  if (!run->stopped_by) run->stopped_by = passed_limit(run);
}

void watch(struct run *run) {
  int64_t tick_us = run->command->may_fork ? FORKING_TICK_US : TICK_US;
  while (!run->stopped_by) {
    uint32_t cancellation;
    if (judge_speaks(&(struct timespec){0, (long)tick_us * 1000})) {
      if (!read_exactly(STDIN_FILENO, &cancellation, sizeof cancellation)) terminated = 1;
      run->stopped_by = "cancel";
    } else if (terminated) {
      run->stopped_by = "cancel";
    } else if (has_ended(run)) {
      break;
    } else {
      raise_peak(&run->peak, measure(run));
      run->stopped_by = passed_limit(run);
    }
  }
  finish(run);
  if (terminated) exit(0);
}
