/* Changes valid calls at random, with no idea of whether they stay valid. Unlike a spoiler's, the
 * faults may be several, and of any kind. A tensor never comes to reach more memory. */
#ifndef TEST_DISTORT_H
#define TEST_DISTORT_H

#include "support/call.h"
#include "support/subject.h"

/* These check what verify_outcome does, and release the case's memory. */
lw_status verify_distorted_call(api_call call);
lw_status verify_distorted_job(const subject *function);
/* A builder's copy of a program runs just if the program does, unless its storage is too small. */
void verify_distorted_build(api_call call);

#endif
