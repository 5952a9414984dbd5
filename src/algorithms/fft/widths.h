/* Template: the sweeps at each width from one point to a register, narrowest first. */

#define PARTS 2
#include "algorithms/fft/sweeps.h"

#if VECTOR_BYTES >= 4 * SIZE
#define PARTS 4
#include "algorithms/fft/sweeps.h"
#endif

#if VECTOR_BYTES >= 8 * SIZE
#define PARTS 8
#include "algorithms/fft/sweeps.h"
#endif

#if VECTOR_BYTES >= 16 * SIZE
#define PARTS 16
#include "algorithms/fft/sweeps.h"
#endif
