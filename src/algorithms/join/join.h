#ifndef LW_JOIN_H
#define LW_JOIN_H

#include "algorithms/job/job.h"

/* A longer list takes several jobs. */
enum { MOST_JOINED = 16 };

/* Copies `count` inputs end to end along `axis` of the output. */
lw_status lw__join(job *j, size_t count, int axis);

#endif
