/*
 * An arbiter as a shared library, for `guardian --arbiter mine.so`.
 * Define the four functions at the end of this file. examples/streak.c is a whole one.
 *
 * A number that is not given is NaN, and a code that is not given is 0. The reserved fields hold
 * just that, so new fields can take their places with no change of version.
 */
#ifndef GUARDIAN_H
#define GUARDIAN_H

#include <stdint.h>

#define GUARDIAN_ABI_VERSION 1

#if defined(_WIN32)
#define GUARDIAN_EXPORT __declspec(dllexport)
#else
#define GUARDIAN_EXPORT __attribute__((visibility("default")))
#endif

#ifdef __cplusplus
extern "C" {
#endif

enum { GUARDIAN_NO_ACTION = 0, GUARDIAN_WARN = 1, GUARDIAN_BRAKE = 2 };
enum { GUARDIAN_RADAR = 1, GUARDIAN_CAMERA = 2 };
enum {
  GUARDIAN_CLASS_UNKNOWN = 0,
  GUARDIAN_CLASS_VEHICLE = 1,
  GUARDIAN_CLASS_PEDESTRIAN = 2,
  GUARDIAN_CLASS_CYCLIST = 3
};
enum { GUARDIAN_STATUS_UNKNOWN = 0, GUARDIAN_STATUS_OK = 1, GUARDIAN_STATUS_BLIND = 2 };

enum {
  /* It gets every report, and not only those within 1.8 m of the centre line. */
  GUARDIAN_ALL_LANES = 1,
  /* It is not run where the car's speed is not given. */
  GUARDIAN_NEEDS_EGO = 2,
  /* No global carries anything from one run to the next, so it need not be loaded afresh for each. */
  GUARDIAN_NO_GLOBALS = 4
};

/* A number that `--param NAME=VALUE` may change. */
typedef struct {
  const char *name;
  double default_value;
  double min;
  double max;
  const char *unit; /* May be NULL. */
  int32_t is_integer;
} guardian_parameter;

typedef struct {
  uint32_t abi_version; /* GUARDIAN_ABI_VERSION */
  uint32_t traits;      /* Any of the three above, joined with |, or 0. */
  uint32_t parameter_count;
  const guardian_parameter *parameters;
  const void *reserved[4]; /* Leave them NULL. */
} guardian_info;

/* One object, as one sensor saw it in one cycle. */
typedef struct {
  double range_m;        /* Bumper to bumper. */
  double range_rate_mps; /* Negative when closing. */
  double confidence;     /* From 0 to 1. */
  double lateral_m;      /* Of its centre, left positive. NaN means that it is in path. */
  double width_m;
  double age_s;      /* How old the measurement is. */
  double range_sd_m; /* The sensor's own claims of its error. */
  double rate_sd_mps;
  double reserved_numbers[6];
  int32_t sensor;
  uint32_t object_id;   /* Reused, and shared with ghosts. */
  int32_t object_class; /* Often unknown, and it may be wrong. */
  int32_t reserved_codes[1];
} guardian_report;

/* The car's own motion, and what each sensor says of itself. */
typedef struct {
  double speed_mps;
  double accel_mps2;     /* Negative when braking. */
  double yaw_rate_radps; /* Left positive. */
  double reserved_numbers[11];
  int32_t radar_status;
  int32_t camera_status;
  int32_t reserved_codes[2];
} guardian_car;

/* What may go with a decision. Before each step it is set to full braking, and no reason. */
typedef struct {
  double decel_mps2; /* Above 0. It is read with GUARDIAN_BRAKE alone. */
  double reserved_numbers[3];
  char reason[224]; /* In UTF-8. `trace` and `replay` show it. */
} guardian_answer;

GUARDIAN_EXPORT const guardian_info *guardian_describe(void);

/*
 * Starts a run. `parameters` has a value for each one declared, in their order, and lasts until the
 * run's end. Returns whatever the other two should be given, which may be NULL.
 */
GUARDIAN_EXPORT void *guardian_create(const double *parameters);

/* Called every 50 ms. Returns the decision. Its last four arguments last for this call alone. */
GUARDIAN_EXPORT int32_t guardian_step(void *state, const guardian_report *reports,
                                      uint32_t report_count, const guardian_car *car,
                                      guardian_answer *answer);

GUARDIAN_EXPORT void guardian_destroy(void *state);

#ifdef __cplusplus
}
#endif

#endif
