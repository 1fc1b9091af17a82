/*
 * Requests queue up on standard input, so a cancellation needs a way past them. It is a request's 64-bit number, sent
 * on a descriptor of its own. That descriptor also shows at once that the judge is gone, even with requests queued.
 */
#include "runner.h"

#include <errno.h>
#include <fcntl.h>
#include <unistd.h>

/* More than the judge ever sends to one runner at a time: see slots.ts. */
#define MAX_CANCELLATIONS 256

static int64_t cancelled[MAX_CANCELLATIONS];

void open_cancellations(void) {
  if (fcntl(CANCEL_FILENO, F_SETFD, FD_CLOEXEC) < 0 || fcntl(CANCEL_FILENO, F_SETFL, O_NONBLOCK) < 0) die("descriptor 3");
}

/* Records every cancellation that has arrived. Returns false if the judge is gone. */
bool read_cancellations(void) {
  int64_t number;
  ssize_t count;
  while ((count = read(CANCEL_FILENO, &number, sizeof number)) == sizeof number) {
    cancelled[number % MAX_CANCELLATIONS] = number;
  }
  return count < 0 && errno == EAGAIN;
}

bool is_cancelled(const struct request *request) {
  return request->number > 0 && cancelled[request->number % MAX_CANCELLATIONS] == request->number;
}
