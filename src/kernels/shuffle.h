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

static size_t N(interleave)(void *destination, const char *from, ptrdiff_t row_bytes, size_t rows,
                            size_t count) {
  GROUP *to = destination;
  const size_t groups = count / GROUP_LANES;
  for (size_t group = 0; group < groups; group++, from += SHUFFLE_BYTES, to += rows) {
    if (rows == 2) {
      N(load_transposed)(to, from, row_bytes, 2);
    } else if (rows == 3) {
      const GROUP a = *(const GROUP *)from;
      const GROUP b = *(const GROUP *)(from + row_bytes);
      const GROUP c = *(const GROUP *)(from + 2 * row_bytes);
      to[0] = SHUFFLE(SHUFFLE(a, b, WEAVE_TWO_0), c, WEAVE_LAST_0);
      to[1] = SHUFFLE(SHUFFLE(a, b, WEAVE_TWO_1), c, WEAVE_LAST_1);
      to[2] = SHUFFLE(SHUFFLE(a, b, WEAVE_TWO_2), c, WEAVE_LAST_2);
    } else {
      GROUP lines[4];
      N(load_transposed)(lines, from, row_bytes, 4);
      UNROLLED for (size_t line = 0; line < 4; line++) { to[line] = lines[line]; }
    }
  }
  return groups * GROUP_LANES;
}

static size_t N(transpose)(char *to, ptrdiff_t to_row_bytes, const char *from, ptrdiff_t row_bytes,
                           size_t count) {
  size_t at = 0;
  for (; at + GROUP_LANES <= count; at += GROUP_LANES) {
    GROUP lines[GROUP_LANES];
    N(load_transposed)(lines, from + at * SIZE, row_bytes, GROUP_LANES);
    UNROLLED for (size_t line = 0; line < GROUP_LANES; line++) {
      *(GROUP *)(to + (ptrdiff_t)(at + line) * to_row_bytes) = lines[line];
    }
  }
  return at;
}

#endif
