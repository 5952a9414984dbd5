/* A stand-in for a caller's threads that every target has. real_threads.h has the real thing. */
#ifndef TEST_THREADS_H
#define TEST_THREADS_H

#include "lanewise.h"

/* Runs the parts on the calling thread, in a random order. */
lw_threads shuffled_parts(size_t parts);

#endif
