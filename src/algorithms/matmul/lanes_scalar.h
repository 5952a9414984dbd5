/* Template: sums in lanes, with no vectors. A stride then costs nothing, so one dot product serves
 * both layouts of b. */

static void N(dot)(void *total, const void *a, const void *b, ptrdiff_t step, size_t depth,
                   bool adds) {
  enum { COUNT = LANES_BYTES / SIZE };
  const T *x = a;
  const char *y = b;
  T sum = adds ? *(T *)total : 0;
  while (depth) {
    size_t left = MIN(depth, LEAF_TERMS);
    depth -= left;
    T lanes[COUNT] = {0};
    for (; left >= COUNT; left -= COUNT) {
      for (T *lane = lanes; lane != lanes + COUNT; lane++, y += step) {
        *lane += *x++ * *(const T *)y;
      }
    }
    for (size_t half = COUNT / 2; half; half /= 2) {
      for (size_t lane = 0; lane < half; lane++) {
        lanes[lane] += lanes[lane + half];
      }
    }
    for (; left; left--, y += step) {
      lanes[0] += *x++ * *(const T *)y;
    }
    sum += lanes[0];
  }
  *(T *)total = sum;
}

static void N(dots)(const block_product *p) { each_dot(p, N(dot), p->b.row, SIZE); }
static void N(weighted_rows)(const block_product *p) { each_dot(p, N(dot), SIZE, p->b.row); }
