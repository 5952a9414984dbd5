#include "algorithms/index/picker.h"

#include "algorithms/index/loops.h"

enum {
  /* What it costs to fetch an entry alone, and to call the host, in bytes copied of a block. */
  ENTRY_COST = 128,
  HOST_CALL_COST = 4096,
  LARGEST_TABLE = 16 << 20,
  FEW_RUNS = 16,      /* An entry with more runs is read on its own. */
  FEW_POSITIONS = 64, /* Fewer don't repay a call for each layer. */
};

/* The first of the last axes, down to `least`, along which the operand has no gaps. */
static int first_packed_axis(const view *operand, int least) {
  int axis = operand->shape.rank;
  for (int64_t run = 1; axis > least; run *= operand->shape.length[--axis]) {
    if (operand->shape.length[axis - 1] > 1 && operand->stride[axis - 1] != run) {
      break;
    }
  }
  return axis;
}

/* Whether an entry is many short runs that lie close together. As layers, each run would be another
 * walk over x. */
static bool has_many_runs(const view *x, int axis, int first_packed) {
  int64_t runs = 1;
  int64_t run_bytes = (int64_t)size_of(x->dtype);
  for (int at = axis + 1; at < x->shape.rank; at++) {
    if (at >= first_packed) {
      run_bytes *= x->shape.length[at];
    } else if (magnitude(x->stride[at]) < magnitude(x->stride[axis])) {
      runs *= x->shape.length[at];
    }
  }
  return runs > FEW_RUNS && run_bytes < ENTRY_COST;
}

void lw__open_picker(picker *p, job *j, const view *x, const view *out, int axis, size_t most,
                     int64_t uses, host_gather *gather) {
  const int first_packed = first_packed_axis(x, axis + 1);
  p->has_gaps = has_many_runs(x, axis, first_packed);
  const int first_column = p->has_gaps ? axis + 1 : first_packed;
  const int added = out->shape.rank - x->shape.rank;
  lw__make_grid(&p->x, j, x, LW_AXIS(axis), axes_from(first_column), NO_DTYPE);
  lw__make_grid(&p->out, j, out, axes_from(axis) & ~axes_from(axis + 1 + added),
                axes_from(first_column + added), x->dtype);
  p->stride = x->stride[axis] * (int64_t)p->x.size;
  p->gather_from_host = gather;
  p->stays_in_host = x->host && out->host && !p->out.converts && !p->has_gaps &&
                     p->x.length[LAYERS] == 1 && !first_packed_axis(out, 0);
  p->done = 0;
  p->most = most;
  p->entries_bytes = most * sizeof(uint64_t);
  p->entries = lw__claim(j, p->entries_bytes);
  const int64_t bytes = p->x.length[ROWS] * p->x.length[COLUMNS] * (int64_t)p->x.size;
  const bool wants_all =
      x->host && bytes <= LARGEST_TABLE && bytes / ENTRY_COST <= uses && p->x.length[LAYERS] == 1;
  p->table_bytes = MAX(spare_room(j), wants_all ? (size_t)bytes : 0);
  p->table = lw__claim(j, p->table_bytes);
  p->kept_origin = -1;
}

static uint64_t address_of_layer(const grid *g, int64_t layer) {
  uint64_t address = g->operand->address;
  for (int at = g->end[ROWS]; at < g->end[LAYERS]; at++) {
    address += (uint64_t)(layer % g->axes[at].length * g->axes[at].stride);
    layer /= g->axes[at].length;
  }
  return address;
}

static void gather(const picker *p, char *to, const char *from, ptrdiff_t stride,
                   const uint32_t *positions, size_t count, size_t bytes) {
  (bytes < sizeof(chunk) ? lw__index_gather : index_kernels_for(p->x.job->backend)->gather_wide)(
      to, from, stride, positions, count, bytes);
}

/* Fills a block of out from x where it lies, a layer at a time. */
static void gather_in_place(const picker *p, const block *b, int to_host, uint64_t to,
                            int64_t origin, const uint32_t *positions) {
  const size_t count = b->count[ROWS];
  const size_t bytes = b->count[COLUMNS] * p->x.size;
  const int64_t offset = origin * p->stride + b->first[COLUMNS] * (int64_t)p->x.size;
  const int host = p->x.operand->host;
  for (size_t layer = 0; layer < b->count[LAYERS]; layer++, to += count * bytes) {
    const uint64_t from =
        address_of_layer(&p->x, b->first[LAYERS] + (int64_t)layer) + (uint64_t)offset;
    if (host) {
      p->gather_from_host(host, (double)from, (double)p->stride, positions, count, bytes, to_host,
                          (double)to);
    } else {
      gather(p, pointer_to(to), pointer_to(from), (ptrdiff_t)p->stride, positions, count, bytes);
    }
  }
}

static void read_entries(const picker *p, const block *b, char *to, int64_t origin,
                         const uint32_t *positions) {
  block entry = {{0, 0, b->first[COLUMNS]}, {1, 1, b->count[COLUMNS]}};
  for (size_t layer = 0; layer < b->count[LAYERS]; layer++) {
    entry.first[LAYERS] = b->first[LAYERS] + (int64_t)layer;
    for (size_t row = 0; row < b->count[ROWS]; row++, to += b->count[COLUMNS] * p->x.size) {
      entry.first[ROWS] = origin + positions[row];
      lw__read_block(&p->x, &entry, to, NULL);
    }
  }
}

/* The same rows of some layers, packed. */
static const char *fetch_table(picker *p, const block *b, int64_t origin, size_t span) {
  if (origin == p->kept_origin) {
    return p->table;
  }
  const block rows = {{b->first[LAYERS], origin},
                      {b->count[LAYERS], span, (size_t)p->x.length[COLUMNS]}};
  const char *table = lw__fetch_block(&p->x, &rows, p->table);
  p->kept_origin = table == p->table && p->x.length[LAYERS] == 1 ? origin : -1;
  return table;
}

/* Fills a block of out from a packed table, or if that is null, from x where it lies. */
static void fill_block(const picker *p, const block *b, const char *table, int64_t origin,
                       const uint32_t *positions) {
  const size_t size = p->x.size;
  const int64_t width = p->x.length[COLUMNS];
  if (!table && p->stays_in_host) {
    const view *out = p->out.operand;
    const uint64_t before = (uint64_t)(b->first[ROWS] * width + b->first[COLUMNS]);
    gather_in_place(p, b, out->host, out->address + before * size, origin, positions);
    return;
  }
  char *to = lw__place_block(&p->out, b, p->entries);
  if (table) {
    gather(p, to, table + (size_t)b->first[COLUMNS] * size, (ptrdiff_t)((size_t)width * size),
           positions, b->count[LAYERS] * b->count[ROWS], b->count[COLUMNS] * size);
  } else if (p->has_gaps) {
    read_entries(p, b, to, origin, positions);
  } else {
    gather_in_place(p, b, 0, (uintptr_t)to, origin, positions);
  }
  lw__deliver_block(&p->out, b, to);
}

/* Whether to copy `span` rows of each layer to a table, for the sake of `uses` of them. */
static bool repays_packing(const picker *p, int64_t span, int64_t row_bytes, int64_t uses) {
  const bool is_host = p->x.operand->host;
  const int64_t bytes = span * row_bytes;
  return (is_host || (p->x.length[LAYERS] > 1 && uses < FEW_POSITIONS)) &&
         bytes <= (int64_t)p->table_bytes &&
         (bytes - (is_host ? HOST_CALL_COST : 0)) / (row_bytes + ENTRY_COST) <= uses;
}

void lw__pick(picker *p, int64_t origin, size_t span, size_t count, int64_t uses) {
  const int64_t *length = p->x.length;
  const size_t size = p->x.size;
  const int64_t row_bytes = length[COLUMNS] * (int64_t)size;
  if (!count || !length[LAYERS] || !row_bytes) {
    return;
  }
  const size_t width = part_of(length[COLUMNS], 0, p->entries_bytes / size);
  const size_t rows = p->entries_bytes / (width * size);
  size_t layers = part_of(length[LAYERS], 0, MAX(MIN(rows, p->most) / count, 1));
  const bool packs =
      repays_packing(p, (int64_t)span, row_bytes, length[LAYERS] > 1 ? (int64_t)count : uses);
  if (packs) {
    /* Packed layers are one long table, so their positions are one list. */
    const size_t fitting = MIN(p->table_bytes, p->entries_bytes) / (span * (size_t)row_bytes);
    layers = MIN(layers, MAX(fitting, 1));
    for (size_t at = count; at < layers * count; at++) {
      p->positions[at] = p->positions[at - count] + (uint32_t)span;
    }
  }
  for (block b = {{0}, {0}}; lw__index_next_part(&b, LAYERS, length[LAYERS], layers);) {
    const char *table = packs ? fetch_table(p, &b, origin, span) : NULL;
    for (size_t row = 0; row < count; row += rows) {
      b.first[ROWS] = p->done + (int64_t)row;
      b.count[ROWS] = MIN(count - row, rows);
      while (lw__index_next_part(&b, COLUMNS, length[COLUMNS], width)) {
        fill_block(p, &b, table, origin, p->positions + row);
      }
    }
  }
  p->done += (int64_t)count;
}

void *lw__place_entries(const grid *g, int64_t first, size_t count, void *buffer) {
  const block b = {{0, first}, {1, count + SIEVE_BYTES, (size_t)g->length[COLUMNS]}};
  return first + (int64_t)b.count[ROWS] <= g->length[ROWS] ? lw__place_block(g, &b, buffer)
                                                           : buffer;
}

int64_t lw__deliver_entries(const grid *out, int64_t first, size_t count, const void *entries) {
  count = part_of(out->length[ROWS], first, count);
  lw__deliver_block(out, &(block){{0, first}, {1, count, (size_t)out->length[COLUMNS]}}, entries);
  return first + (int64_t)count;
}
