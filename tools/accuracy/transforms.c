/* The Fourier transforms, against one in long double that shares no code with them. */
#include "accuracy.h"

#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_SAMPLED = 5000, SAMPLED_TOO = 65536 };

typedef long double complex point;

/* exp(-2 pi i k / order). */
static point root(uint64_t k, uint64_t order) {
  const long double angle = -2 * acosl(-1) * (long double)(k % order) / (long double)order;
  return cosl(angle) + I * sinl(angle);
}

/* The reference for one length: a convolution with a chirp, by transforms of radix 2. */
typedef struct reference {
  size_t length, padded;
  point *roots; /* Those of order 2 * half start at index `half`. */
  point *chirp, *filter, *work;
} reference;

/* Leaves the points in bit-reversed order, which a convolution doesn't mind. */
static void forward(const reference *r, point *x, size_t half) {
  for (size_t k = 0; k < half; k++) {
    const point difference = x[k] - x[half + k];
    x[k] += x[half + k];
    x[half + k] = difference * r->roots[half + k];
  }
  if (half > 1) {
    forward(r, x, half / 2);
    forward(r, x + half, half / 2);
  }
}

static void backward(const reference *r, point *x, size_t half) {
  if (half > 1) {
    backward(r, x, half / 2);
    backward(r, x + half, half / 2);
  }
  for (size_t k = 0; k < half; k++) {
    const point odd = x[half + k] * conjl(r->roots[half + k]);
    x[half + k] = x[k] - odd;
    x[k] += odd;
  }
}

static reference make_reference(size_t length) {
  reference r = {.length = length, .padded = 2};
  while (r.padded < 2 * length) {
    r.padded *= 2;
  }
  r.roots = allocate(4 * r.padded, sizeof(point));
  r.chirp = r.roots + r.padded;
  r.filter = r.chirp + r.padded;
  r.work = r.filter + r.padded;
  for (size_t at = r.padded - 1; at > 0; at--) {
    r.roots[at] = 2 * at < r.padded ? r.roots[2 * at] : root(at - r.padded / 2, r.padded);
  }
  for (size_t k = 0; k < length; k++) {
    r.chirp[k] = root((uint64_t)k * k, 2 * length);
    r.filter[k] = r.filter[(r.padded - k) % r.padded] = conjl(r.chirp[k]) / (long double)r.padded;
  }
  forward(&r, r.filter, r.padded / 2);
  return r;
}

static void transform_exactly(const reference *r, point *x) {
  for (size_t k = 0; k < r->padded; k++) {
    r->work[k] = k < r->length ? x[k] * r->chirp[k] : 0;
  }
  forward(r, r->work, r->padded / 2);
  for (size_t k = 0; k < r->padded; k++) {
    r->work[k] *= r->filter[k];
  }
  backward(r, r->work, r->padded / 2);
  for (size_t k = 0; k < r->length; k++) {
    x[k] = r->work[k] * r->chirp[k];
  }
}

typedef enum signal { NOISE, POSITIVE_NOISE, CONSTANT, TONE, IMPULSE, CHIRP, SIGNAL_COUNT } signal;

static point sample(signal kind, const reference *r, size_t j) {
  const long double real = random_between(kind == NOISE ? -1 : 0, 1);
  const point noise = real + I * (long double)random_between(-1, 1);
  switch (kind) {
  case CONSTANT:
    return 0.7L + 0.3L * I;
  case TONE:
    return root((uint64_t)j * (r->length * 3 / 7), r->length);
  case IMPULSE:
    return j == r->length * 3 / 7 ? 0.7L + 0.3L * I : 0;
  case CHIRP: /* It meets a few points of a filter like the reference's, so nothing averages out. */
    return conjl(r->chirp[j]);
  default:
    return noise;
  }
}

typedef struct transform {
  const char *name;
  lw_fft_kind kind;
  bool is_inverse;
} transform;

static const transform transforms[] = {{"fft", LW_FFT_COMPLEX, false},
                                       {"ifft", LW_FFT_COMPLEX, true},
                                       {"rfft", LW_FFT_REAL, false},
                                       {"irfft", LW_FFT_REAL, true}};

static lw_tensor new_row(const transform *t, const format *type, size_t length, bool is_input) {
  void *data = allocate(2 * length, sizeof(double));
  if (t->kind == LW_FFT_REAL && is_input != t->is_inverse) {
    return (lw_tensor){
        .data = data, .dtype = type->dtype, .rank = 1, .shape = {(int64_t)length}, .stride = {1}};
  }
  const size_t points = t->kind == LW_FFT_REAL ? length / 2 + 1 : length;
  return (lw_tensor){.data = data,
                     .dtype = type->dtype,
                     .rank = 2,
                     .shape = {(int64_t)points, 2},
                     .stride = {2, 1}};
}

static point point_at(const format *type, const lw_tensor *row, size_t j) {
  return row->rank == 1 ? element(type, row->data, j)
                        : element(type, row->data, 2 * j) + I * element(type, row->data, 2 * j + 1);
}

static void run(const transform *t, size_t length, const lw_tensor *x, const lw_tensor *out) {
  const size_t size = lw_fft_tables_size(t->kind, x->dtype, length);
  void *memory = allocate(size, 1);
  const lw_fft_tables *tables;
  require(lw_fft_make_tables(t->kind, x->dtype, length, memory, size, &tables));
  const size_t room = lw_fft_workspace_size(tables);
  const lw_options options = {.workspace = allocate(room, 1), .workspace_size = room};
  if (t->kind == LW_FFT_COMPLEX) {
    require((t->is_inverse ? lw_ifft : lw_fft)(tables, x, out, &options));
  } else {
    require(t->is_inverse ? lw_irfft(tables, x, out, &options)
                          : lw_rfft(tables, x, NULL, out, &options));
  }
  free(options.workspace);
  free(memory);
}

/* The error's L2 norm over the result's, in machine epsilons. */
static double error_of(const format *type, const lw_tensor *out, const point *exact) {
  long double error = 0;
  long double power = 0;
  for (size_t k = 0; k < (size_t)out->shape[0]; k++) {
    const point wanted = out->rank == 1 ? creall(exact[k]) : exact[k];
    const point difference = point_at(type, out, k) - wanted;
    error += creall(difference * conjl(difference));
    power += creall(wanted * conjl(wanted));
  }
  return (double)sqrtl(error / power) / type->epsilon;
}

static point *exact_result(const transform *t, const reference *r, const lw_tensor *x) {
  point *exact = allocate(r->length, sizeof *exact);
  for (size_t j = 0; j < r->length; j++) {
    const point value = j < (size_t)x->shape[0] ? point_at(&float32, x, j)
                                                : conjl(point_at(&float32, x, r->length - j));
    exact[t->is_inverse && j ? r->length - j : j] =
        value / (t->is_inverse ? (long double)r->length : 1);
  }
  transform_exactly(r, exact);
  return exact;
}

/* Both formats get the same float32 values, so that one reference serves. */
static void measure_signal(const transform *t, const reference *r, signal kind, double errors[2]) {
  const lw_tensor narrow = new_row(t, &float32, r->length, true);
  const lw_tensor wide = new_row(t, &float64, r->length, true);
  float *parts = narrow.data;
  for (size_t j = 0; j < (size_t)narrow.shape[0]; j++) {
    const point value = sample(kind, r, j);
    *parts++ = (float)creall(value);
    if (narrow.rank == 2) {
      *parts++ = (float)cimagl(value);
    }
  }
  require(lw_cast(&narrow, &wide, NULL));
  point *exact = exact_result(t, r, &narrow);
  for (int is_wide = 0; is_wide < 2; is_wide++) {
    const format *type = is_wide ? &float64 : &float32;
    const lw_tensor out = new_row(t, type, r->length, false);
    run(t, r->length, is_wide ? &wide : &narrow, &out);
    errors[is_wide] = error_of(type, &out, exact);
    free(out.data);
  }
  free(exact);
  free(narrow.data);
  free(wide.data);
}

static void measure(const transform *t, const reference *r, double worst[2]) {
  for (signal kind = NOISE; kind < SIGNAL_COUNT; kind++) {
    double errors[2];
    measure_signal(t, r, kind, errors);
    for (int is_wide = 0; is_wide < 2; is_wide++) {
      worst[is_wide] = fmax(worst[is_wide], isnan(errors[is_wide]) ? INFINITY : errors[is_wide]);
    }
  }
}

bool is_transform(const char *name) {
  for (const transform *t = transforms; t < transforms + LENGTH_OF(transforms); t++) {
    if (strcmp(t->name, name) == 0) {
      return true;
    }
  }
  return false;
}

/* A list of lengths ends with 0. */
static const struct family {
  const char *row;
  size_t lengths[7];
} families[] = {
    {"Powers of two", {512, 4096, 65536, 1 << 20}},
    {"Mixed radices", {400, 44100, 48000, 531441, 923521, 1000000}}, /* With 3^12 and 31^4. */
    {"Primes", {31, 1009, 65537, 655357, 786431, 1048573}}, /* Some have the least padding. */
};

static bool measure_family(const struct family *family, const settings *chosen) {
  double worst[2] = {0, 0};
  for (const size_t *length = family->lengths; *length; length++) {
    if (!chosen->full && *length > LONGEST_SAMPLED && *length != SAMPLED_TOO) {
      continue;
    }
    const reference r = make_reference(*length);
    for (const transform *t = transforms; t < transforms + LENGTH_OF(transforms); t++) {
      if (begin(chosen, t->name)) {
        measure(t, &r, worst);
      }
    }
    free(r.roots);
  }
  const bool is_bounded = fmax(worst[0], worst[1]) < stated_bound(family->row).constant;
  if (!is_bounded) {
    printf("%s pass their bound  FAILED\n", family->row);
  }
  return check_figures(chosen, family->row, "Worst measured", worst) && is_bounded;
}

bool measure_transforms(const settings *chosen) {
  if (chosen->only && !is_transform(chosen->only)) {
    return true;
  }
  bool passes = true;
  for (size_t index = 0; index < LENGTH_OF(families); index++) {
    passes &= measure_family(&families[index], chosen);
  }
  return passes;
}
