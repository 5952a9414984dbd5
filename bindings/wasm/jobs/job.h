/* What an algorithm's exports are made of. Each is `lw__finish(driver(lw__begin(), ...))`. */
#ifndef LW_JOBS_JOB_H
#define LW_JOBS_JOB_H

#include "algorithms/job/job.h"
#include "core.h"

/* The job whose operands and memory JavaScript has written. */
job *lw__begin(void);

/* Leaves the answer where JavaScript reads it, and returns `outcome`. */
lw_status lw__finish(lw_status outcome);

#endif
