/* The Fourier transforms, against one in long double that shares no code with them. */
#include "accuracy.h"

#include <complex.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { BOUND = 8, LONGEST_SAMPLED = 5000 };

typedef long double complex point;

static void *allocate(size_t count, size_t size) {
  void *memory = calloc(count + 1, size);
  require(memory ? LW_OK : LW_ERROR_WORKSPACE);
  return memory;
}

/* exp(-2 pi i k / order). */
static point root(uint64_t k, uint64_t order) {
  const long double angle = -2 * acosl(-1) * (long double)(k % order) / (long double)order;
  return cosl(angle) + I * sinl(angle);
}

/* The reference for one length: a convolution with a chirp, by transforms of radix 2. */
typedef struct reference {
  size_t length, padded;
  point *roots, *chirp, *filter, *work[2];
} reference;

static void halve(const reference *r, point *to, const point *from, size_t step) {
  const size_t half = r->padded / step / 2;
  if (half == 0) {
    *to = *from;
    return;
  }
  halve(r, to, from, 2 * step);
  halve(r, to + half, from + step, 2 * step);
  for (size_t k = 0; k < half; k++) {
    const point odd = to[half + k] * r->roots[k * step];
    to[half + k] = to[k] - odd;
    to[k] += odd;
  }
}

static reference make_reference(size_t length) {
  reference r = {.length = length, .padded = 1};
  while (r.padded < 2 * length) {
    r.padded *= 2;
  }
  r.roots = allocate(5 * r.padded, sizeof(point));
  r.chirp = r.roots + r.padded;
  r.filter = r.chirp + r.padded;
  r.work[0] = r.filter + r.padded;
  r.work[1] = r.work[0] + r.padded;
  for (size_t k = 0; k < r.padded / 2; k++) {
    r.roots[k] = root(k, r.padded);
  }
  for (size_t k = 0; k < length; k++) {
    r.chirp[k] = root((uint64_t)k * k, 2 * length);
    r.work[0][k] = r.work[0][(r.padded - k) % r.padded] = conjl(r.chirp[k]);
  }
  halve(&r, r.filter, r.work[0], 1);
  return r;
}

static void transform_exactly(const reference *r, point *to, const point *from) {
  for (size_t k = 0; k < r->padded; k++) {
    r->work[0][k] = k < r->length ? from[k] * r->chirp[k] : 0;
  }
  halve(r, r->work[1], r->work[0], 1);
  for (size_t k = 0; k < r->padded; k++) {
    r->work[1][k] = conjl(r->work[1][k] * r->filter[k]);
  }
  halve(r, r->work[0], r->work[1], 1);
  for (size_t k = 0; k < r->length; k++) {
    to[k] = conjl(r->work[0][k]) * r->chirp[k] / (long double)r->padded;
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
static double error_of(const transform *t, const format *type, const reference *r, signal kind) {
  const size_t length = r->length;
  const lw_tensor x = new_row(t, type, length, true);
  const lw_tensor out = new_row(t, type, length, false);
  for (size_t j = 0; j < (size_t)x.shape[0]; j++) {
    const point value = sample(kind, r, j);
    set_element(type, x.data, j * (size_t)x.rank, (double)creall(value));
    if (x.rank == 2) {
      set_element(type, x.data, 2 * j + 1, (double)cimagl(value));
    }
  }
  run(t, length, &x, &out);

  point *exact = allocate(length, sizeof *exact);
  for (size_t j = 0; j < length; j++) {
    const point value =
        j < (size_t)x.shape[0] ? point_at(type, &x, j) : conjl(point_at(type, &x, length - j));
    exact[j] = t->is_inverse ? conjl(value) / (long double)length : value;
  }
  transform_exactly(r, exact, exact);
  long double error = 0;
  long double power = 0;
  for (size_t k = 0; k < (size_t)out.shape[0]; k++) {
    const point wanted = out.rank == 1   ? creall(exact[k])
                         : t->is_inverse ? conjl(exact[k])
                                         : exact[k];
    const point difference = point_at(type, &out, k) - wanted;
    error += creall(difference * conjl(difference));
    power += creall(wanted * conjl(wanted));
  }
  free(exact);
  free(x.data);
  free(out.data);
  return (double)sqrtl(error / power) / type->epsilon;
}

static bool measure(const transform *t, const reference *r) {
  const format *const types[] = {&float32, &float64};
  bool passes = true;
  printf("%-10s n = %-8zu", t->name, r->length);
  for (size_t index = 0; index < LENGTH_OF(types); index++) {
    double errors[SIGNAL_COUNT];
    double worst = 0;
    for (signal kind = NOISE; kind < SIGNAL_COUNT; kind++) {
      errors[kind] = error_of(t, types[index], r, kind);
      worst = fmax(worst, errors[kind]);
      passes &= errors[kind] < BOUND;
    }
    printf("  %s: noise %.2f, worst %.2f", types[index]->name, errors[NOISE], worst);
  }
  puts(passes ? " epsilons" : " epsilons  FAILED");
  return passes;
}

bool is_transform(const char *name) {
  for (const transform *t = transforms; t < transforms + LENGTH_OF(transforms); t++) {
    if (strcmp(t->name, name) == 0) {
      return true;
    }
  }
  return false;
}

bool measure_transforms(const settings *chosen) {
  static const size_t lengths[] = {
      512, 4096,  65536, 1 << 20,                   /* Powers of two. */
      400, 44100, 48000, 531441,  923521, 1000000,  /* Mixed radices, with 3^12 and 31^4. */
      31,  1009,  65537, 655357,  786431, 1048573}; /* Primes, some with the least padding. */
  bool passes = true;
  for (size_t index = 0; index < LENGTH_OF(lengths); index++) {
    if ((lengths[index] > LONGEST_SAMPLED && !chosen->full) ||
        (chosen->only && !is_transform(chosen->only))) {
      continue;
    }
    const reference r = make_reference(lengths[index]);
    for (const transform *t = transforms; t < transforms + LENGTH_OF(transforms); t++) {
      passes &= !begin(chosen, t->name) || measure(t, &r);
    }
    free(r.roots);
  }
  return passes;
}
