#ifndef LW_STAGE_H
#define LW_STAGE_H

#include "plan/walk.h"

extern const stager lw__stager;

/* The memory that copies of the host's arrays pass through. */
extern pool lw__windows;

#endif
