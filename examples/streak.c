/*
 * The arbiter of streak.ts, as a shared library:
 *
 *     cc -shared -fPIC -O2 -Iinclude examples/streak.c -o streak.so -lm
 *     guardian gate --arbiter streak.so
 */
#include <math.h>
#include <stdlib.h>

#include "guardian.h"

enum { WARN_TTC_S, BRAKE_TTC_S, NEEDED_CYCLES, PARAMETER_COUNT };

static const guardian_parameter PARAMETERS[PARAMETER_COUNT] = {
    {.name = "warnTtcS", .default_value = 2.5, .min = 0.5, .max = 8, .unit = "s"},
    {.name = "brakeTtcS", .default_value = 1.4, .min = 0.5, .max = 5, .unit = "s"},
    {.name = "neededCycles", .default_value = 3, .min = 1, .max = 20, .is_integer = 1},
};

static const guardian_info INFO = {
    .abi_version = GUARDIAN_ABI_VERSION,
    .traits = GUARDIAN_NO_GLOBALS, /* Take this out if you keep any state outside `streak`. */
    .parameter_count = PARAMETER_COUNT,
    .parameters = PARAMETERS,
};

typedef struct {
  const double *values;
  int warn_cycles;
  int brake_cycles;
} streak;

const guardian_info *guardian_describe(void) { return &INFO; }

void *guardian_create(const double *parameters) {
  streak *self = calloc(1, sizeof *self);
  if (self == NULL) abort();
  self->values = parameters;
  return self;
}

/* Alerts once some report has been under a threshold for a few cycles in a row. */
int32_t guardian_step(void *state, const guardian_report *reports, uint32_t report_count,
                      const guardian_car *car, guardian_answer *answer) {
  (void)car;
  (void)answer;
  streak *self = state;
  double ttc_s = INFINITY;
  for (uint32_t i = 0; i < report_count; i++) {
    const guardian_report *report = &reports[i];
    if (report->confidence >= 0.3 && report->range_rate_mps < 0) {
      ttc_s = fmin(ttc_s, report->range_m / -report->range_rate_mps);
    }
  }
  self->warn_cycles = ttc_s < self->values[WARN_TTC_S] ? self->warn_cycles + 1 : 0;
  self->brake_cycles = ttc_s < self->values[BRAKE_TTC_S] ? self->brake_cycles + 1 : 0;
  if (self->brake_cycles >= self->values[NEEDED_CYCLES]) return GUARDIAN_BRAKE;
  return self->warn_cycles >= self->values[NEEDED_CYCLES] ? GUARDIAN_WARN : GUARDIAN_NO_ACTION;
}

void guardian_destroy(void *state) { free(state); }
