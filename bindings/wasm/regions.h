/* How every machine's linear memory is laid out. The modules' stacks and static data come first,
 * and each region ends where the next starts. A page costs nothing until it is touched. */
#ifndef LW_REGIONS_H
#define LW_REGIONS_H

#include "algorithms/join/join.h"
#include "check/request.h"
#include "run/run.h"

#define KIB 1024

/* A fused function's 400 steps take at most four operands each, and a plain array among those may
 * be needed along two sets of axes. Casts and an activation make a step up to six instructions. */
enum { MAX_VIEWS = 4096, MAX_INSTRUCTIONS = 8192 };

/* When a plan gets emitted loops. */
typedef enum emission { EMIT_NEVER, EMIT_ONCE_HOT, EMIT_NOW } emission;

/* Room for an element of any dtype. */
enum { SCALAR_BYTES = 8 };

/* A request, with the lists that it points to. JavaScript fills it in to have a plan made. */
typedef struct request_region {
  request request;
  value_id results[LW_MAX_RESULTS];
  instruction instructions[MAX_INSTRUCTIONS];
  view views[MAX_VIEWS];
} request_region;

/* A job needs no request, and has this in its place. JavaScript fills in the first three. */
typedef struct job_region {
  char *memory;
  size_t room;
  view views[MOST_JOINED + 1]; /* No other job has as many. */
  double answer;               /* The job's, or the room that it lacked. */
  job job;
  _Alignas(4 * KIB) char window[132 * KIB]; /* Ordinary arrays pass through here. */
} job_region;

enum {
  BINDINGS = 4096 * KIB,                            /* Where each operand of this run is. */
  SCALARS = BINDINGS + MAX_VIEWS * sizeof(binding), /* The operands that are numbers. */
  REQUEST = SCALARS + MAX_VIEWS * SCALAR_BYTES,
  PLANS = REQUEST + 1024 * KIB,
  TABLES = PLANS + 2048 * KIB,   /* What jobs keep from call to call. */
  SCRATCH = TABLES + 2048 * KIB, /* Planning works here, and a run has its frame here. */
  WINDOWS =
      SCRATCH + 1024 * KIB, /* Large ordinary arrays stream through here. A job works in both. */
  COPIES = WINDOWS + 1024 * KIB, /* Small ones are copied here whole. */
  HEAP = COPIES + 160 * KIB,     /* An arena's arrays. */
};

_Static_assert(sizeof(request_region) <= PLANS - REQUEST, "a request must fit its region");
_Static_assert(sizeof(job_region) <= PLANS - REQUEST && REQUEST % _Alignof(job_region) == 0,
               "and so must a job");
_Static_assert(MAX_VIEWS + MAX_INSTRUCTIONS <= (value_id)-1, "every value must have an id");
_Static_assert(SCRATCH % (4 * KIB) == 0 && WINDOWS % (4 * KIB) == 0 && COPIES % (4 * KIB) == 0 &&
                   HEAP % (4 * KIB) == 0,
               "frames need 128-byte alignment, and copies choose their offset within a page");

#endif
