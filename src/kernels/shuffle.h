/* Template: the shuffle kernels for elements of one size. They work on 16 bytes at every vector
 * width, since wider shuffles mostly can't cross that boundary. */
#if !IS_SIGNED

typedef T N(group) __attribute__((vector_size(SHUFFLE_BYTES), aligned(1), may_alias));

static size_t N(pick)(void *destination, const void *source, ptrdiff_t stride, size_t count) {
  GROUP *to = destination;
  const GROUP *from = source;
  /* The last vector of a forward stride would read the gap after the last element. */
  const size_t groups = (stride < 0 ? count : count - 1) / GROUP_LANES;
  GROUP *const end = to + groups;
  if (stride < 0) {
    for (from = (const GROUP *)((const T *)source + 1); to < end; to++) {
      from--;
      *to = SHUFFLE(*from, *from, REVERSED);
    }
  } else if (stride == 2) {
    for (; to < end; to++, from += 2) {
      *to = SHUFFLE(from[0], from[1], EVEN);
    }
  } else if (stride == 3) {
    for (; to < end; to++, from += 3) {
      *to = SHUFFLE(SHUFFLE(from[0], from[1], THIRD_OF_TWO), from[2], THIRD_OF_LAST);
    }
  } else {
    for (; to < end; to++, from += 4) {
      *to = SHUFFLE(SHUFFLE(from[0], from[1], EVEN), SHUFFLE(from[2], from[3], EVEN), EVEN);
    }
  }
  return groups * GROUP_LANES;
}

/* Zipping each of the first half of `rows` vectors with its partner in the second half, log2(rows)
 * times over, transposes them. */
INLINE void N(load_transposed)(GROUP lines[], const char *from, ptrdiff_t row_bytes, size_t rows) {
  UNROLLED for (size_t row = 0; row < rows; row++) {
    lines[row] = *(const GROUP *)(from + (ptrdiff_t)row * row_bytes);
  }
  UNROLLED for (size_t round = 1; round < rows; round *= 2) {
    GROUP zipped[GROUP_LANES + 2];
    UNROLLED for (size_t row = 0; row < rows / 2; row++) {
      zipped[2 * row] = SHUFFLE(lines[row], lines[row + rows / 2], ZIP_LOW);
      zipped[2 * row + 1] = SHUFFLE(lines[row], lines[row + rows / 2], ZIP_HIGH);
    }
    UNROLLED for (size_t row = 0; row < rows; row++) { lines[row] = zipped[row]; }
  }
}

INLINE void N(transpose_into)(GROUP *to, const char *from, ptrdiff_t row_bytes, size_t rows) {
  GROUP lines[4];
  N(load_transposed)(lines, from, row_bytes, rows);
  UNROLLED for (size_t line = 0; line < rows; line++) { to[line] = lines[line]; }
}

static size_t N(interleave)(void *destination, const char *from, ptrdiff_t row_bytes, size_t rows,
                            size_t count) {
  GROUP *to = destination;
  const size_t groups = count / GROUP_LANES;
  const char *const end = from + groups * SHUFFLE_BYTES;
  if (rows == 2) {
    for (; from < end; from += SHUFFLE_BYTES, to += 2) {
      N(transpose_into)(to, from, row_bytes, 2);
    }
  } else if (rows == 4) {
    for (; from < end; from += SHUFFLE_BYTES, to += 4) {
      N(transpose_into)(to, from, row_bytes, 4);
    }
  } else if (row_bytes == 0) {
    /* A broadcast column needs shuffles of one vector only, which cost a third as much. */
    for (; from < end; from += SHUFFLE_BYTES, to += 3) {
      const GROUP x = *(const GROUP *)from;
      to[0] = SHUFFLE(x, x, THRICE_0);
      to[1] = SHUFFLE(x, x, THRICE_1);
      to[2] = SHUFFLE(x, x, THRICE_2);
    }
  } else {
    for (; from < end; from += SHUFFLE_BYTES, to += 3) {
      const GROUP a = *(const GROUP *)from;
      const GROUP b = *(const GROUP *)(from + row_bytes);
      const GROUP c = *(const GROUP *)(from + 2 * row_bytes);
      to[0] = SHUFFLE(SHUFFLE(a, b, WEAVE_TWO_0), c, WEAVE_LAST_0);
      to[1] = SHUFFLE(SHUFFLE(a, b, WEAVE_TWO_1), c, WEAVE_LAST_1);
      to[2] = SHUFFLE(SHUFFLE(a, b, WEAVE_TWO_2), c, WEAVE_LAST_2);
    }
  }
  return groups * GROUP_LANES;
}

/* The last square of each axis overlaps the one before, which a copy allows. */
static void N(transpose)(char *to, ptrdiff_t to_row_bytes, const char *from, ptrdiff_t row_bytes,
                         size_t rows, size_t count) {
  for (size_t next_column = 0; next_column < count; next_column += GROUP_LANES) {
    const ptrdiff_t column = (ptrdiff_t)MIN(next_column, count - GROUP_LANES);
    for (size_t next_row = 0; next_row < rows; next_row += GROUP_LANES) {
      const ptrdiff_t row = (ptrdiff_t)MIN(next_row, rows - GROUP_LANES);
      GROUP lines[GROUP_LANES];
      N(load_transposed)(lines, from + row * row_bytes + column * SIZE, row_bytes, GROUP_LANES);
      UNROLLED for (ptrdiff_t line = 0; line < GROUP_LANES; line++) {
        *(GROUP *)(to + (column + line) * to_row_bytes + row * SIZE) = lines[line];
      }
    }
  }
}

#endif
