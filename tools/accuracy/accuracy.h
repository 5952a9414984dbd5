/* What the parts of the accuracy tool share. */
#ifndef LW_TOOLS_ACCURACY_H
#define LW_TOOLS_ACCURACY_H

#include "lanewise.h"

#define LENGTH_OF(array) (sizeof(array) / sizeof *(array))

/* That of the manual's figures. */
enum { USUAL_SEED = 1 };

typedef struct settings {
  bool full;
  uint64_t seed;
  const char *only; /* One function's name, or null for all. */
} settings;

typedef struct format {
  const char *name;
  lw_dtype dtype;
  int precision;
  int least_exponent; /* Of a normal number. */
  double epsilon;
  long double overflow; /* The first power of two that is out of range. */
} format;

extern const format float32, float64;

/* Returns false if `name` is to be left out. Otherwise restarts the random numbers, so that a
 * function gets the same inputs alone as among the others. */
bool begin(const settings *chosen, const char *name);
uint64_t random_bits(void);
double random_between(double low, double high);

double element(const format *type, const void *array, size_t index);
void set_element(const format *type, void *array, size_t index, double value);

/* |got - exact| in units of the last place of `exact`. It is infinite for a wrong NaN, a zero of
 * the wrong sign, or a finite result where the exact one is past the range. */
double ulp_error(const format *type, double got, long double exact);

/* Ends the program unless `status` is LW_OK. */
void require(lw_status status);
/* Zeroed memory, or the end of the program. */
void *allocate(size_t count, size_t size);

/* The manual's tables. A row is named by words of its first cell. */

/* `constant + per_doubling * log2(n)`. */
typedef struct bound {
  double constant, per_doubling;
  bool may_be_absolute;
} bound;

void read_manual(void);
bound stated_bound(const char *row);
/* Prints the worst errors of float32 and float64. With the usual seed, they must not pass the
 * manual's figures. */
bool check_figures(const settings *chosen, const char *row, const char *column,
                   const double errors[2]);
/* After all measurements, each cell must have been asked for. */
bool check_manual_is_covered(void);

bool is_function(const char *name);
bool is_reduction(const char *name);
bool is_algorithm(const char *name);
bool is_transform(const char *name);

/* Each prints a line for every measurement, and returns whether all are within their bounds. */
bool measure_functions(const settings *chosen);
bool measure_reductions(const settings *chosen);
bool measure_algorithms(const settings *chosen);
bool measure_transforms(const settings *chosen);

#endif
