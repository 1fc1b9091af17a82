/*
 * One direction of the talk between a program and its peer: a pipe from one straight to the other.
 *
 * We keep both ends open too. So the receiver sees the end of its input only after we have noted that the sender ended,
 * and who ended first is never a race; and a last word to a side that has left is not a broken pipe. For a transcript
 * there are two pipes, and we copy from one to the other.
 */
#include "runner.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

/* How much may be said to a side that has ended before the pipe breaks, and how much a transcript holds. */
#define MAX_UNHEARD (1 << 20)
#define MAX_TRANSCRIPT (1 << 20)

static void release(int *fd) {
  if (*fd >= 0) close(*fd);
  *fd = -1;
}

static void make_pipe(struct run *run, int *read_end, int *write_end) {
  int ends[2] = {-1, -1};
  if (pipe(ends) < 0) fail(run, "make", "a pipe");
  for (int end = 0; end < 2; end++) fcntl(ends[end], F_SETFD, FD_CLOEXEC);
  *read_end = ends[0];
  *write_end = ends[1];
}

void open_channel(struct channel *channel, struct run *sender, struct run *receiver, struct run *recorder) {
  *channel = (struct channel){.sender = sender, .receiver = receiver, .recorder = recorder, .relay = {-1, -1}};
  release(&sender->stdio[1]);
  release(&receiver->stdio[0]);
  if (!recorder) {
    make_pipe(sender, &receiver->stdio[0], &sender->stdio[1]);
    return;
  }
  make_pipe(sender, &channel->relay[0], &sender->stdio[1]);
  make_pipe(sender, &receiver->stdio[0], &channel->relay[1]);
  for (int end = 0; end < 2; end++) fcntl(channel->relay[end], F_SETFL, O_NONBLOCK);
}

void close_channel(struct channel *channel) {
  for (int end = 0; end < 2; end++) release(&channel->relay[end]);
}

/* Adds what there is to wait for, and returns the highest of those descriptors. */
int channel_waits(const struct channel *channel, fd_set *readable, fd_set *writable) {
  int relay = channel->relay[channel->size > 0], unheard = channel->receiver->pid ? -1 : channel->receiver->stdio[0];
  if (relay >= 0) FD_SET(relay, channel->size > 0 ? writable : readable);
  if (unheard >= 0) FD_SET(unheard, readable);
  return relay > unheard ? relay : unheard;
}

/* A transcript is a run of pieces: who spoke (1 for the program), a 16-bit length and the bytes. */
static void record(const struct channel *channel) {
  int transcript = channel->recorder->captured[0];
  unsigned char header[] = {channel->sender == channel->recorder, (unsigned char)channel->size, (unsigned char)(channel->size >> 8)};
  int64_t after = size_of(transcript) + (int64_t)(sizeof header + channel->size);
  if (after > MAX_TRANSCRIPT || after > channel->recorder->command->output_bytes) return;
  if (write_exactly(transcript, header, sizeof header)) write_exactly(transcript, channel->pending, channel->size);
}

static void relay(struct channel *channel) {
  if (channel->size == 0) {
    ssize_t count = read(channel->relay[0], channel->pending, sizeof channel->pending);
    if (count == 0) close_channel(channel);
    if (count <= 0) return;
    channel->size = (size_t)count;
    record(channel);
  }
  /* No more than PIPE_BUF, so it goes whole or not at all. */
  if (write(channel->relay[1], channel->pending, channel->size) >= 0) channel->size = 0;
  else if (errno != EAGAIN) close_channel(channel);
}

static void discard_unheard(struct channel *channel) {
  char buffer[4096];
  int *end = &channel->receiver->stdio[0];
  fcntl(*end, F_SETFL, O_NONBLOCK);
  ssize_t count = read(*end, buffer, sizeof buffer);
  if (count == 0 || (count > 0 && (channel->unheard += count) > MAX_UNHEARD)) release(end);
}

void pump_channel(struct channel *channel) {
  if (!channel->sender->pid) release(&channel->sender->stdio[1]);
  if (channel->relay[0] >= 0) relay(channel);
  if (!channel->receiver->pid && channel->receiver->stdio[0] >= 0) discard_unheard(channel);
}

/* Once a tick. A sender may close its output to say that it is done; one that is just ending is gone by the next ticks. */
void notice_closed_output(struct channel *channel) {
  char path[48];
  struct stat stats;
  snprintf(path, sizeof path, "/proc/%d/fd/1", (int)channel->sender->pid);
  channel->silent_ticks = channel->sender->pid && stat(path, &stats) < 0 ? channel->silent_ticks + 1 : 0;
  if (channel->silent_ticks > 25) release(&channel->sender->stdio[1]);
}
