/* A box of elements on its way between an operand and packed memory. */
#ifndef LW_PASSAGE_H
#define LW_PASSAGE_H

#include "algorithms/job/grid.h"

typedef enum side { OPERAND, PACKED } side;

typedef struct passage_axis {
  size_t length;     /* At least 2, until the passage is halved. */
  int64_t stride[2]; /* In bytes, on each side. */
} passage_axis;

typedef struct passage {
  const grid *grid;
  side source;
  int rank;
  uint64_t address[2];
  passage_axis axes[LW_MAX_RANK];
} passage;

/* A way to move a passage whose axes are in the operand's order, innermost first. It leaves the
 * passage as it was. */
typedef void mover(passage *p);

void lw__move(const passage *p);

/* For an operand that kernels can reach. */
mover lw__move_resident;

/* Moves the two halves of an axis in turn. It is the outermost, or at least 8 long. */
void lw__move_halves(passage *p, int at, mover *move);

#endif
