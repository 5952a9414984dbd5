/* What a call's lw_error must hold, whatever was wrong. */
#ifndef TEST_REFUSAL_H
#define TEST_REFUSAL_H

#include "lanewise.h"

/* What an error may blame. */
typedef struct suspects {
  const lw_tensor *inputs, *outputs;
  size_t input_count, output_count;
  const lw_program *program; /* Or null. */
} suspects;

/* Bytes that no call writes. */
lw_error blank_error(void);
bool is_blank(const lw_error *error);

/* Checks the error, at first blank, that a call with these options left along with this status. */
void check_error(const lw_error *error, lw_status status, const lw_options *options, suspects all);

/* Whether the message describes this tensor, as the one at fault or as another. */
bool mentions(const lw_error *error, const lw_tensor *tensor);

#endif
