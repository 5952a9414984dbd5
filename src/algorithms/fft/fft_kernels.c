/* A vector holds whole points, as they lie in memory, and each gets the same arithmetic in any lane
 * of any width. A run that is too short for one width goes to the next narrower. In a longer one,
 * the last vector overlaps the one before. */
#include "algorithms/job/kernels.h"

#if LW_HAS_ISA
#include "algorithms/fft/fft_kernels.h"

/* In these templates a vector has PARTS lanes of T, and W(name) is name_f32_4 and so on. */
#define W(name) PASTE(N(name), PASTE(_, PARTS))
#define OF_RADIX(name, radix) PASTE(W(name), PASTE(_, radix))
#define NARROWER(name) PASTE(N(name), PASTE(_, PASTE(HALF_OF_, PARTS)))
#define HALF_OF_2 2
#define HALF_OF_4 2
#define HALF_OF_8 4
#define HALF_OF_16 8
#define POINTS W(points)
#define POINT_COUNT (PARTS / 2)
#define POINT_BYTES (2 * sizeof(T))

/* Whether a radix has a pass of its own. WebAssembly is downloaded, so there the widths that are
 * seldom used have few. */
#if defined(__wasm__) && VECTOR_BYTES
#define UNROLLS(radix) (PARTS * SIZE == VECTOR_BYTES || (radix) == 3 || (radix) == 4)
#elif defined(__wasm__)
#define UNROLLS(radix) ((radix) == 4)
#else
#define UNROLLS(radix) true
#endif

/* Orders for SHUFFLE. */
#define OTHER_PART(i, lanes, k) ((i) ^ 1)
#define ONE_PART(i, lanes, k) ((i) / 2 * 2 + (k))
#define FIRST_POINTS(i, lanes, k) ((i) % 2 * (lanes))
#define REVERSE_POINTS(i, lanes, k) ((i) ^ ((lanes) - 2))
#define ZIP_POINTS(i, lanes, k) ZIP_RUNS((i) + (k) * (lanes), lanes, 2)
#define ZIP_PAIRS(i, lanes, k) ZIP_RUNS((i) + (k) * (lanes), lanes, 4)
#define ZIP_RUNS(i, lanes, run) ((i) % (run) + (i) / (run) % 2 * (lanes) + (i) / (run) / 2 * (run))

/* The offset in bytes of each vector of a run of `bytes`, which holds one at least. */
#define EACH_VECTOR(at, bytes)                                                                     \
  for (size_t next = 0, at = 0; next < (bytes); next += sizeof(POINTS),                            \
              (at) = POINT_COUNT > 1 ? MIN(next, (bytes) - sizeof(POINTS)) : next)

/* Declares `to` and `from` for each row of a sweep. */
#define EACH_ROW(s)                                                                                \
  char *to = (s).to;                                                                               \
  const char *from = (s).from;                                                                     \
  for (size_t row = 0; row < (s).rows; row++, to += (s).to_pitch, from += (s).from_pitch)

#define TEMPLATE "algorithms/fft/widths.h"
#include "primitives/each_float.h"

#if VECTOR_BYTES
#define WIDEST(name, type, size) PASTE(name##_##type##_, GROUP_LANES_##size)
#else
#define WIDEST(name, type, size) name##_##type##_2
#endif
#define KERNELS_OF(...)                                                                            \
  {WIDEST(pass, __VA_ARGS__), WIDEST(untangle, __VA_ARGS__), WIDEST(multiply, __VA_ARGS__)}

DEFINE_KERNELS(fft_kernels, .f32 = KERNELS_OF(f32, 4), .f64 = KERNELS_OF(f64, 8))
#endif
