/* Writes the library's values as a C programmer would, into a fixed buffer. It stands in for
 * snprintf, which may allocate or take a lock, and which some targets lack. */
#ifndef LW_TEXT_H
#define LW_TEXT_H

#include "check/view.h"

/* Always ends in a null character. What doesn't fit is cut, and "..." shows where. */
typedef struct text {
  char *next, *last;
} text;

/* `size` is at least 4. */
INLINE text text_in(char *buffer, size_t size) {
  *buffer = '\0';
  return (text){buffer, buffer + size - 1};
}

void lw__write_part(text *to, const char *words, size_t length);
void lw__write(text *to, const char *words);
void lw__write_integer(text *to, int64_t value);
void lw__write_size(text *to, size_t value);
/* To `digits` significant digits, of which 12 can be trusted. */
void lw__write_real(text *to, double value, int digits);

/* These also take values that are not valid. */
void lw__write_op(text *to, lw_op op);
void lw__write_dtype(text *to, lw_dtype dtype);
void lw__write_tensor(text *to, const lw_tensor *tensor);
void lw__write_axes(text *to, lw_axes axes);

/* A set of TYPE_BITs, as alternatives. */
void lw__write_dtypes(text *to, unsigned dtypes);
void lw__write_list(text *to, const int64_t *values, int count);
/* Such as "-7 at [0, 2]", for a row-major position in a valid tensor of integers. */
void lw__write_element(text *to, const lw_tensor *tensor, int64_t position);

#endif
