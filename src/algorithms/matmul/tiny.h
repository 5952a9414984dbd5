/* Template: products by a matrix of at most TINY by TINY, which stays in registers. Each row of the
 * result is one short vector, whose spare lanes land on rows that are still to come. */

typedef T N(tiny_row) __attribute__((vector_size(TINY * SIZE), aligned(1), may_alias));

INLINE void N(tiny_of_depth)(const block_product *given, size_t depth) {
  const block_product p = *given;
  const size_t row_bytes = p.columns * SIZE;
  char *totals = p.totals;
  for (size_t layer = 0; layer != p.layers; layer++) {
    N(tiny_row) b[TINY];
    UNROLLED for (size_t at = 0; at < depth; at++) {
      b[at] = *(const N(tiny_row) *)row_of(p.b, layer, at);
    }
    const char *a = row_of(p.a, layer, 0);
    const char *const end = totals + p.rows * row_bytes;
    do {
      N(tiny_row) sum = {0};
      UNROLLED for (size_t at = 0; at < depth; at++) { sum += ((const T *)a)[at] * b[at]; }
      *(N(tiny_row) *)totals = sum;
      a += p.a.row;
      totals += row_bytes;
    } while (totals != end);
  }
}

static void N(tiny)(const block_product *p) {
  if (p->depth == 2) {
    N(tiny_of_depth)(p, 2);
  } else if (p->depth == 3) {
    N(tiny_of_depth)(p, 3);
  } else {
    N(tiny_of_depth)(p, TINY);
  }
}
