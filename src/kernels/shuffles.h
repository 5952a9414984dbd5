/* Instantiates the shuffle kernels, and holds the one that all element sizes share. */
#ifndef LW_KERNELS_SHUFFLES_H
#define LW_KERNELS_SHUFFLES_H

#define REVERSED(i, lanes, k) ((lanes) - 1 - (i))
/* Vector k of the three that hold each lane three times. */
#define THRICE(i, lanes, k) (((k) * (lanes) + (i)) / 3)

#define TEMPLATE "kernels/shuffle.h"
#include "primitives/each_integer.h"

/* For a constant power of two. GCC would split a wide memcpy into moves of 16 bytes. */
INLINE void move_piece(char *to, const char *from, size_t bytes) {
  if (bytes >= sizeof(vu64)) {
    UNROLLED for (size_t at = 0; at < bytes; at += sizeof(vu64)) {
      store_u64(to + at, load_u64(from + at));
    }
  } else {
    memcpy(to, from, bytes);
  }
}

enum { LONGEST_PIECE = 64 };

/* For rows of more than one piece, and at most two unless the piece is the longest. The last piece
 * overlaps the one before. */
INLINE void move_as(size_t piece, char *first_to, const char *first_from, size_t bytes,
                    copy_axis rows) {
  const size_t last = bytes - piece;
  EACH_STEP(rows, to, first_to, from, first_from) {
    size_t at = 0;
    do {
      move_piece(to + at, from + at, piece);
      at += piece;
    } while (piece == LONGEST_PIECE && at < last);
    move_piece(to + last, from + last, piece);
  }
}

static void move_rows(const copy_box *box) {
  const size_t bytes = box->columns.length;
  const copy_axis rows = box->rows;
  EACH_STEP(box->layers, to, box->to, from, box->from) {
    if (bytes > LONGEST_PIECE) {
      move_as(LONGEST_PIECE, to, from, bytes, rows);
    } else if (bytes > 32) {
      move_as(32, to, from, bytes, rows);
    } else if (bytes > 16) {
      move_as(16, to, from, bytes, rows);
    } else if (bytes > 8) {
      move_as(8, to, from, bytes, rows);
    } else if (bytes > 4) {
      move_as(4, to, from, bytes, rows);
    } else if (bytes > 2) {
      move_as(2, to, from, bytes, rows);
    } else {
      move_as(1, to, from, bytes, rows);
    }
  }
}

#define SHUFFLE_ENTRY(DTYPE, t, ...)                                                               \
  {.lanes = sizeof(group_##t) / sizeof(t),                                                         \
   .move = move_rows,                                                                              \
   .split = split_##t,                                                                             \
   .join = join_##t,                                                                               \
   .reverse = reverse_##t,                                                                         \
   .gather = gather_##t,                                                                           \
   .spread = spread_##t,                                                                           \
   .transpose = transpose_##t},
static const shuffle_kernels shuffles[] __attribute__((unused)) = {EACH_BITWISE(SHUFFLE_ENTRY, )};

#endif
