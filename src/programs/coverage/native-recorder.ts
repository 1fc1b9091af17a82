import { REPORT_START } from './trace.js';

/** The C functions that -fsanitize-coverage calls. The records are `block,ADDRESS,COUNT` and `compare,ADDRESS,DISTANCE`. */
export const RECORDER: string = String.raw`#include <stdint.h>
#include <stdio.h>
#include <unistd.h>

#define SLOTS (1 << 16)

static struct site {
  uintptr_t address;
  const char *kind;
  unsigned long long value;
} sites[SLOTS], spare;

static int used, output;

/* One before the return address, which may belong to the next line. */
#define CALLER ((uintptr_t)__builtin_return_address(0) - 1)

static struct site *site_at(uintptr_t address, const char *kind, unsigned long long first_value) {
  unsigned slot = address % SLOTS;
  while (sites[slot].address != address) {
    if (sites[slot].address != 0) {
      slot = (slot + 1) % SLOTS;
    } else if (used < SLOTS / 2) {
      used++;
      sites[slot] = (struct site){address, kind, first_value};
    } else {
      return &spare;
    }
  }
  return &sites[slot];
}

void __sanitizer_cov_trace_pc(void) { site_at(CALLER, "block", 0)->value++; }

static void compare(uintptr_t address, int64_t a, int64_t b) {
  uint64_t distance = a < b ? (uint64_t)b - a : (uint64_t)a - b;
  struct site *site = site_at(address, "compare", distance);
  if (distance < site->value) site->value = distance;
}

#define COMPARE(bytes, type) \
  void __sanitizer_cov_trace_cmp##bytes(u##type a, u##type b) { compare(CALLER, (type)a, (type)b); } \
  void __sanitizer_cov_trace_const_cmp##bytes(u##type a, u##type b) { compare(CALLER, (type)a, (type)b); }

COMPARE(1, int8_t)
COMPARE(2, int16_t)
COMPARE(4, int32_t)
COMPARE(8, int64_t)

void __sanitizer_cov_trace_cmpf(float a, float b) {}
void __sanitizer_cov_trace_cmpd(double a, double b) {}
void __sanitizer_cov_trace_switch(uint64_t value, void *cases) {}

/* The program may reopen its standard output. */
__attribute__((constructor(101))) static void keep_output(void) { output = dup(1); }

__attribute__((destructor)) static void report(void) {
  FILE *file = fdopen(output, "w");
  fputs("\n${REPORT_START}", file);
  for (struct site *site = sites; site < sites + SLOTS; site++) {
    if (site->address != 0) fprintf(file, " %s,%lx,%llu", site->kind, (unsigned long)site->address, site->value);
  }
  fputs("\n", file);
  fflush(file);
}
`;
