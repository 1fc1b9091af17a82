/*
 * Requests wait in line on standard input, so a cancellation needs a way past them. It is a request's 64-bit number,
 * sent on a descriptor of its own. That one also closes at once when the judge is gone, whatever still waits in line.
 */
#include "runner.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/* More than the judge ever has under way: see slots.ts. */
#define REMEMBERED 256

static int64_t cancelled[REMEMBERED];

void open_cancellations(void) {
  if (fcntl(CANCEL_FILENO, F_SETFD, FD_CLOEXEC) < 0 || fcntl(CANCEL_FILENO, F_SETFL, O_NONBLOCK) < 0) die("descriptor 3");
}

/* Notes all that have come. Returns false if the judge is gone. */
bool take_cancellations(void) {
  int64_t number;
  ssize_t count;
  while ((count = read(CANCEL_FILENO, &number, sizeof number)) == sizeof number) cancelled[number % REMEMBERED] = number;
  return count < 0 && errno == EAGAIN;
}

bool is_cancelled(const struct request *request) {
  return request->number > 0 && cancelled[request->number % REMEMBERED] == request->number;
}
