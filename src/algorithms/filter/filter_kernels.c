#include "algorithms/job/kernels.h"

#if LW_HAS_ISA
#include "algorithms/filter/kernels.h"

/* Enough independent sums to hide the wait for each addition. */
enum { RUN_VECTORS = VECTOR_BYTES ? MAX_TURN_BYTES / MAX_VECTOR_BYTES : 4 };

INLINE const char *displaced(const char *from, uintptr_t offset) {
  return pointer_to((uintptr_t)from + offset);
}

#include "algorithms/filter/primitives.h"

#define TEMPLATE "algorithms/filter/sums.h"
#include "primitives/each_float.h"

#if VECTOR_BYTES
static void sum_byte_records(const record_rows *rows, const term *first, const term *end) {
  sum_records_of_f32(rows, first, end, true);
}
#else
#define sum_byte_records NULL
#endif

DEFINE_KERNELS(filter_kernels, {sum_runs_f32, sum_runs_f64}, {sum_records_f32, sum_records_f64},
               sum_byte_records)
#endif
