#include "support/check.h"
#include "support/element.h"
#include "support/generate.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/subject.h"
#include "support/view.h"

#include <float.h>
#include <math.h>

enum { LENGTH, DTYPE, IS_REAL, IS_INVERSE };

/* Of a long row, the naive transform gives about this many results. */
enum { SAMPLED = 12 };

static int64_t random_length(void) {
  static const int primes[] = {2, 2, 2, 2, 2, 3, 3, 5, 5, 7, 11, 31};
  if (!one_in(3)) {
    return 1 + choose(one_in(2) ? 20 : one_in(8) ? 1500 : 150);
  }
  int64_t length = 1;
  for (const int least = 2 << choose(10); length < least;) {
    length *= CHOOSE_FROM(primes);
  }
  return length < 5000 ? length : 4096;
}

/* Some batches are empty, and some take several blocks. */
static lw_tensor random_batch(int64_t length) {
  lw_tensor batch = {.rank = choose(4)};
  int64_t room = (one_in(12) ? 5000 : 300) / length + 2;
  for (int axis = 0; axis < batch.rank; axis++) {
    batch.shape[axis] = one_in(30) ? 0 : 1 + choose(room);
    room /= batch.shape[axis] ? batch.shape[axis] : 1;
  }
  return batch;
}

static lw_tensor rows_of(const job_case *c, lw_tensor batch, bool are_real) {
  const int64_t length = c->arguments[LENGTH];
  batch.shape[batch.rank++] = c->arguments[IS_REAL] && !are_real ? length / 2 + 1 : length;
  if (!are_real) {
    batch.shape[batch.rank++] = 2;
  }
  return dense((lw_dtype)c->arguments[DTYPE], batch);
}

static void add_rows(job_case *c, lw_tensor batch, bool are_real) {
  static const flavour flavours[] = {MODERATE, MODERATE, MODERATE, TIED, SPARSE};
  lw_tensor rows = rows_of(c, batch, are_real);
  if (rows.dtype == LW_F32 && one_in(8)) {
    quantise(&rows);
  } else if (rows.dtype == LW_F32 && are_real && one_in(8)) {
    rows.dtype = LW_F16;
  }
  add_input(c, rows, CHOOSE_FROM(flavours));
}

static void draw(job_case *c, bool is_real, bool is_inverse) {
  const lw_dtype dtype = one_in(2) ? LW_F32 : LW_F64;
  const int64_t length = random_length();
  const lw_tensor batch = random_batch(length);
  c->arguments[LENGTH] = length;
  c->arguments[DTYPE] = dtype;
  c->arguments[IS_REAL] = is_real;
  c->arguments[IS_INVERSE] = is_inverse;
  add_rows(c, batch, is_real && !is_inverse);
  if (is_real && !is_inverse && one_in(2)) {
    add_rows(c, (lw_tensor){0}, true);
  }
  if (is_real || c->inputs[0].dtype != dtype || !one_in(4) || !add_output_in_place(c)) {
    add_output(c, rows_of(c, batch, is_real && is_inverse));
  }

  const lw_fft_kind kind = is_real ? LW_FFT_REAL : LW_FFT_COMPLEX;
  const size_t size = lw_fft_tables_size(kind, dtype, (size_t)length);
  lw_tensor memory = dense(LW_U8, SHAPE((int64_t)size));
  const lw_fft_tables *tables;
  allocate_operand(&memory);
  CHECK_OK(lw_fft_make_tables(kind, dtype, (size_t)length, memory.data, size, &tables));
  c->extra = tables;
}

static void draw_fft(job_case *c) { draw(c, false, false); }
static void draw_ifft(job_case *c) { draw(c, false, true); }
static void draw_rfft(job_case *c) { draw(c, true, false); }
static void draw_irfft(job_case *c) { draw(c, true, true); }

static lw_status transform(const job_case *c) {
  if (c->subject->draw == draw_rfft) {
    const lw_tensor *window = c->input_count > 1 ? &c->inputs[1] : NULL;
    return lw_rfft(c->extra, c->inputs, window, c->outputs, &c->options);
  }
  return (c->arguments[IS_REAL]      ? lw_irfft
          : c->arguments[IS_INVERSE] ? lw_ifft
                                     : lw_fft)(c->extra, c->inputs, c->outputs, &c->options);
}

static size_t workspace_size(const job_case *c) { return lw_fft_workspace_size(c->extra); }

static double *values_of(const lw_tensor *tensor) {
  const uint64_t *elements = gather(tensor);
  double *values = scratch(count_of(tensor) * sizeof *values);
  for (size_t at = 0; at < count_of(tensor); at++) {
    const double stored = real_of(tensor->dtype, elements[at]);
    values[at] = tensor->scale != 0 ? (float)(stored - tensor->zero_point) * tensor->scale : stored;
  }
  return values;
}

typedef struct point {
  double real, imaginary;
} point;

/* Point j of the whole complex row that an input's row stands for. */
static point point_of(const job_case *c, const double *row, const double *window, size_t j) {
  const size_t length = (size_t)c->arguments[LENGTH];
  if (!c->arguments[IS_REAL]) {
    return (point){row[2 * j], row[2 * j + 1]};
  }
  if (!c->arguments[IS_INVERSE]) {
    return (point){row[j] * (window ? window[j] : 1), 0};
  }
  if (2 * j > length) {
    return (point){row[2 * (length - j)], -row[2 * (length - j) + 1]};
  }
  return (point){row[2 * j], j == 0 || 2 * j == length ? 0 : row[2 * j + 1]};
}

static void check_row(const job_case *c, const point *x, const point *roots, const uint64_t *result,
                      size_t count) {
  const lw_dtype dtype = (lw_dtype)c->arguments[DTYPE];
  const size_t length = (size_t)c->arguments[LENGTH];
  const size_t parts = c->arguments[IS_REAL] && c->arguments[IS_INVERSE] ? 1 : 2;
  double power = 0;
  for (size_t j = 0; j < length; j++) {
    power += (x[j].real * x[j].real + x[j].imaginary * x[j].imaginary) * (double)length;
  }
  if (!(power < 1e60 && (power > 1e-40 || power == 0))) {
    return;
  }
  const double scale = c->arguments[IS_INVERSE] ? (double)length : 1;
  double error = 0;
  for (size_t k = 0; k < count / parts; k += 1 + random_below(2 * count / parts / SAMPLED + 1)) {
    double sums[2] = {0, 0};
    for (size_t j = 0; j < length; j++) {
      const point root = roots[j * k % length];
      sums[0] += x[j].real * root.real - x[j].imaginary * root.imaginary;
      sums[1] += x[j].real * root.imaginary + x[j].imaginary * root.real;
    }
    for (size_t part = 0; part < parts; part++) {
      error += pow(real_of(dtype, result[parts * k + part]) * scale - sums[part], 2);
    }
  }
  /* The second term is for the naive sums. */
  const double bound = 8 * (dtype == LW_F32 ? FLT_EPSILON : DBL_EPSILON) + length * DBL_EPSILON / 4;
  CHECK(sqrt(error) <= bound * sqrt(power) + 1e-40);
}

static void check(const job_case *c, uint64_t *const results[]) {
  const size_t length = (size_t)c->arguments[LENGTH];
  const lw_tensor in_row = rows_of(c, (lw_tensor){0}, c->subject->draw == draw_rfft);
  const lw_tensor out_row = rows_of(c, (lw_tensor){0}, c->subject->draw == draw_irfft);
  const double *values = values_of(&c->inputs[0]);
  const double *window = c->input_count > 1 ? values_of(&c->inputs[1]) : NULL;
  point *roots = scratch(length * sizeof *roots);
  point *x = scratch(length * sizeof *x);
  for (size_t j = 0; j < length; j++) {
    const double angle = (c->arguments[IS_INVERSE] ? 2 : -2) * acos(-1) * (double)j / length;
    roots[j] = (point){cos(angle), sin(angle)};
  }
  for (size_t row = 0; row < count_of(&c->inputs[0]) / count_of(&in_row); row++) {
    for (size_t j = 0; j < length; j++) {
      x[j] = point_of(c, values + row * count_of(&in_row), window, j);
    }
    check_row(c, x, roots, results[0] + row * count_of(&out_row), count_of(&out_row));
  }
}

SUBJECT(fft, draw_fft, transform, workspace_size, check, true)
SUBJECT(ifft, draw_ifft, transform, workspace_size, check, true)
SUBJECT(rfft, draw_rfft, transform, workspace_size, check, true)
SUBJECT(irfft, draw_irfft, transform, workspace_size, check, true)
