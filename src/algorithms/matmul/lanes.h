/* Template: a few vectors by a large matrix, which is read in the order that it lies in. Both
 * layouts add in lanes, so they give the same bits. */

#ifndef SUM_COUNT
#define SUM_COUNT (LANES_BYTES / SIZE)
#define SUM_VECTORS (LANES_BYTES / VECTOR_BYTES)

/* Rows of b, and a weight for each. */
typedef struct weighted {
  const char *first;
  ptrdiff_t stride;
  const void *weights;
  size_t width;
} weighted;

enum { ROWS_AT_ONCE = 4 };
#endif

INLINE T N(fold)(V sums[]) {
  UNROLLED for (size_t half = SUM_VECTORS / 2; half; half /= 2) {
    UNROLLED for (size_t at = 0; at < half; at++) { sums[at] += sums[at + half]; }
  }
  V sum = sums[0];
  UNROLLED for (size_t half = LANES / 2; half; half /= 2) { sum += N(exchange)(sum, half); }
  return sum[0];
}

INLINE T N(dot_leaf)(const T *a, const T *b, size_t count) {
  V sums[SUM_VECTORS] = {0};
  const T *const end = a + count;
  for (const T *const last = a + (count & -(size_t)SUM_COUNT); a != last;
       a += SUM_COUNT, b += SUM_COUNT) {
    UNROLLED for (size_t at = 0; at < SUM_VECTORS; at++) {
      sums[at] += N(load)(a + at * LANES) * N(load)(b + at * LANES);
    }
  }
  T sum = N(fold)(sums);
  while (a != end) {
    sum += *a++ * *b++;
  }
  return sum;
}

/* `step` is always SIZE. */
INLINE void N(dot)(void *total, const void *a, const void *b, ptrdiff_t step, size_t depth,
                   bool adds) {
  (void)step;
  T sum = adds ? *(T *)total : 0;
  for (size_t at = 0; at < depth; at += LEAF_TERMS) {
    sum += N(dot_leaf)((const T *)a + at, (const T *)b + at, MIN(depth - at, LEAF_TERMS));
  }
  *(T *)total = sum;
}

static void N(dots)(const block_product *p) { each_dot(p, N(dot), p->b.row, SIZE); }

/* Adds the next `count` rows of one lane to `sums`, in turn. */
INLINE void N(add_rows)(T *sums, const weighted *rows, size_t count) {
  const size_t width = rows->width;
  const T *row[ROWS_AT_ONCE];
  V weight[ROWS_AT_ONCE];
  UNROLLED for (size_t at = 0; at < count; at++) {
    row[at] = (const T *)(rows->first + (ptrdiff_t)(at * SUM_COUNT) * rows->stride);
    weight[at] = N(splat)(((const T *)rows->weights)[at * SUM_COUNT]);
  }
  size_t column = 0;
  UNROLLED for (size_t turn = 4 * LANES; turn >= LANES; turn /= 4) {
    for (const size_t end = width & -turn; column != end; column += turn) {
      T *const to = sums + column;
      UNROLLED for (size_t next = 0; next < turn; next += LANES) {
        V sum = N(load)(to + next);
        UNROLLED for (size_t at = 0; at < count; at++) {
          sum += weight[at] * N(load)(row[at] + column + next);
        }
        N(store)(to + next, sum);
      }
    }
  }
  for (; column < width; column++) {
    T sum = sums[column];
    UNROLLED for (size_t at = 0; at < count; at++) { sum += weight[at][0] * row[at][column]; }
    sums[column] = sum;
  }
}

static NOINLINE void N(add_row)(void *sums, const void *row, T weight, size_t width) {
  N(add_rows)(sums, &(weighted){row, 0, &weight, width}, 1);
}

INLINE void N(add_nth_row)(T *sums, const weighted *rows, size_t index) {
  N(add_row)(sums, rows->first + (ptrdiff_t)index * rows->stride, ((const T *)rows->weights)[index],
             rows->width);
}

/* The fold of the lanes that are `spacing` apart, from `lane` on, over the first `count` rows.
 * It uses the rows after `sums` as scratch. */
static void N(fold_rows)(T *sums, const weighted *rows, size_t count, size_t lane, size_t spacing) {
  if (spacing < SUM_COUNT) {
    N(fold_rows)(sums, rows, count, lane, 2 * spacing);
    N(fold_rows)(sums + rows->width, rows, count, lane + spacing, 2 * spacing);
    N(add_row)(sums, sums + rows->width, 1, rows->width);
    return;
  }
  clear(sums, rows->width * SIZE);
  for (; lane + (ROWS_AT_ONCE - 1) * spacing < count; lane += ROWS_AT_ONCE * spacing) {
    const weighted next = {rows->first + (ptrdiff_t)lane * rows->stride, rows->stride,
                           (const T *)rows->weights + lane, rows->width};
    N(add_rows)(sums, &next, ROWS_AT_ONCE);
  }
  for (; lane < count; lane += spacing) {
    N(add_nth_row)(sums, rows, lane);
  }
}

static void N(weighted_rows)(const block_product *p) {
  T *sums = (T *)p->folds;
  if (!p->adds) {
    clear(p->totals, p->rows * p->columns * SIZE);
  }
  for (size_t row = 0; row < p->rows; row++) {
    const weighted rows = {p->b.data, p->b.row, row_of(p->a, 0, row), p->columns};
    size_t at = p->depth & -(size_t)SUM_COUNT;
    N(fold_rows)(sums, &rows, at, 0, 1);
    for (; at < p->depth; at++) {
      N(add_nth_row)(sums, &rows, at);
    }
    N(add_row)((T *)p->totals + row * p->columns, sums, 1, rows.width);
  }
}
