/* What happens to a block's totals, by the engine's own element-wise kernels. */
#include "algorithms/matmul/product.h"

#include "run/step.h"

/* Runs a kernel in place on the block in hand. A clamp's bounds are uniform. */
static void apply(const product *p, kernel_id kernel, lw_dtype dtype, char *totals, const char *b,
                  const char *c) {
  const backend *table = p->job->backend;
  const uint8_t size = (uint8_t)size_of(dtype);
  step s = {.kernel = lw__map_kernel(table, kernel, dtype),
            .out_size = size,
            .in_size = {size, b ? size : 0, c ? size : 0},
            .uniform = c ? 2 | 4 : 0};
  finish_step(&s, table);
  run_step(&s, p->count[LAYERS] * p->count[ROWS] * p->count[COLUMNS], totals, totals, b, c);
}

void lw__add_product_totals(const product *p, char *totals, const char *terms) {
  if (terms != totals) {
    apply(p, KERNEL_ADD, p->total_dtype, totals, terms, NULL);
  }
}

static void clamp(const product *p, char *totals) {
  view repeated_bounds = *p->arguments->bounds;
  turn bounds[2];
  repeated_bounds.shape.rank = 2;
  repeated_bounds.shape.length[1] = (int64_t)(sizeof *bounds / p->result.size);
  repeated_bounds.stride[1] = 0;
  grid g;
  lw__make_grid(&g, p->job, &repeated_bounds, LW_AXIS(0), LW_AXIS(1), p->result.dtype);
  lw__read_block(&g, &(block){.count = {1, 2, (size_t)g.length[COLUMNS]}}, bounds, NULL);
  apply(p, KERNEL_CLAMP, g.dtype, totals, bounds[0].bytes, bounds[1].bytes);
}

/* Returns the block in the result's dtype. */
static char *convert(const product *p, const block *b, const char *totals) {
  const size_t count = b->count[LAYERS] * b->count[ROWS] * b->count[COLUMNS];
  const view line = {.address = (uintptr_t)totals,
                     .dtype = p->total_dtype,
                     .shape = {1, {(int64_t)count}},
                     .stride = {1}};
  char *converted = lw__place_block(&p->result, b, p->converted);
  grid g;
  lw__make_grid(&g, p->job, &line, 0, LW_AXIS(0), p->result.dtype);
  lw__read_block(&g, &(block){.count = {1, 1, count}}, converted, NULL);
  return converted;
}

void lw__finish_product_block(product *p, const block *b, char *totals) {
  const matmul_arguments *given = p->arguments;
  const lw_dtype dtype = p->result.dtype;
  if (p->total_dtype != dtype) {
    totals = convert(p, b, totals);
  }
  if (given->bias) {
    if (lw__follow_product(p, &p->bias)) {
      lw__read_block(&p->bias.grid, &p->bias.held, p->bias.buffer, NULL);
    }
    apply(p, KERNEL_ADD, dtype, totals, p->bias.buffer, NULL);
  }
  if (given->relu) {
    apply(p, KERNEL_RELU, dtype, totals, NULL, NULL);
  } else if (given->bounds) {
    clamp(p, totals);
  }
  lw__deliver_block(&p->result, b, totals);
}
