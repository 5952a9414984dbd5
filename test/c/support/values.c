#include "support/values.h"

#include "support/check.h"
#include "support/element.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/view.h"

#include <math.h>

static void add_both_signs(special_values *list, lw_dtype dtype, uint64_t bits) {
  list->bits[list->count++] = bits;
  list->bits[list->count++] = bits | UINT64_C(1) << (width_of(dtype) - 1);
}

static void list_floats(special_values *list, lw_dtype dtype) {
  static const double values[] = {0,      0.5,    1,     1.5,    2.5,          3,
                                  6,      255.5,  65520, 0x1p31, 0x1p23 - 0.5, 0x1p52 - 0.5,
                                  0x1p32, 0x1p63, 0x1p64};
  for (size_t at = 0; at < COUNT_OF(values); at++) {
    add_both_signs(list, dtype, nearest(dtype, values[at]));
  }
  const uint64_t infinity = nearest(dtype, INFINITY);
  const uint64_t least_normal = infinity & -infinity;
  const uint64_t patterns[] = {1,
                               least_normal - 1,
                               least_normal,
                               infinity,
                               infinity - 1,
                               nearest(dtype, 0.5) - 1,
                               infinity + 1,
                               infinity + least_normal / 2};
  for (size_t at = 0; at < COUNT_OF(patterns); at++) {
    add_both_signs(list, dtype, patterns[at]);
  }
}

static void list_integers(special_values *list, lw_dtype dtype) {
  const int width = width_of(dtype);
  const whole half = (whole)1 << (width - 1);
  const whole root = (whole)1 << (width / 2);
  const whole values[] = {0,     1,        2,    3,        7,        width - 1,
                          width, root - 1, root, half / 2, half - 1, half};
  for (size_t at = 0; at < COUNT_OF(values); at++) {
    list->bits[list->count++] = wrapped(dtype, values[at]);
    list->bits[list->count++] = wrapped(dtype, -values[at]);
  }
}

const special_values *specials_of(lw_dtype dtype) {
  static special_values lists[LW_U64 + 1];
  if (lists[dtype].count == 0) {
    (is_float(dtype) ? list_floats : list_integers)(&lists[dtype], dtype);
  }
  return &lists[dtype];
}

static uint64_t random_special(lw_dtype dtype) {
  const special_values *list = specials_of(dtype);
  return list->bits[random_below(list->count)];
}

static uint64_t random_float(lw_dtype dtype, flavour kind) {
  static const double tied[] = {-2, -1, -0.0, 0.0, 1, 2};
  static const double zeros[] = {-0.0, -0.0, 0.0, NAN};
  const double unit = (double)(int64_t)(random_bits() >> 10) * 0x1p-53 - 1;
  switch (kind) {
  case TIED:
    return nearest(dtype, tied[random_below(COUNT_OF(tied))]);
  case ZEROS:
    return nearest(dtype, zeros[random_below(COUNT_OF(zeros))]);
  case NEAR_ONE:
    return nearest(dtype, 1 + unit / 64);
  default:
    return nearest(dtype, kind == GAPPY && random_below(3) == 0 ? NAN : 8 * unit);
  }
}

static uint64_t random_integer(lw_dtype dtype, flavour kind) {
  if (kind == TIED || kind == ZEROS) {
    return wrapped(dtype, (whole)random_below(5) - 2);
  }
  if (kind == NEAR_ONE) {
    return random_below(64) ? 1 : 3;
  }
  const uint64_t shift = 64 - width_of(dtype) + random_below(width_of(dtype));
  return wrapped(dtype, (int64_t)random_bits() >> shift);
}

uint64_t random_element(lw_dtype dtype, flavour kind) {
  const uint64_t roll = random_below(512);
  if ((kind == WILD && roll < 128) || (kind == SPARSE && roll < 2)) {
    return random_special(dtype);
  }
  if (kind == WILD && roll < 256) {
    return wrapped(dtype, random_bits());
  }
  return is_float(dtype) ? random_float(dtype, kind) : random_integer(dtype, kind);
}

void fill(const lw_tensor *tensor, flavour kind) {
  const size_t count = count_of(tensor);
  uint64_t *elements = scratch(count * sizeof *elements);
  for (size_t at = 0; at < count; at++) {
    elements[at] = random_element(tensor->dtype, kind);
  }
  scatter(tensor, elements);
}

typedef enum patch { HUGE_TERMS, TINY_TERMS, CANCELLING_TERMS, EQUAL_TERMS, PATCH_COUNT } patch;

static int greatest_exponent(lw_dtype dtype) {
  return ilogb(real_of(dtype, nearest(dtype, INFINITY) - 1));
}

static void fill_patch(lw_dtype dtype, uint64_t *slice, size_t length) {
  const patch kind = (patch)random_below(PATCH_COUNT);
  const int greatest = greatest_exponent(dtype);
  /* From just short of where squares leave the range, to where the terms nearly do. */
  const int exponent = greatest - 3 - (int)random_below((uint64_t)greatest / 2 + 4);
  const uint64_t repeated = random_element(dtype, WILD);
  for (size_t at = 0; at < length; at++) {
    const double moderate = real_of(dtype, random_float(dtype, MODERATE));
    const double near_one = real_of(dtype, random_float(dtype, NEAR_ONE));
    /* The two halves' exponents cancel, so that only partial products leave the range. */
    const int side = (at < length / 2) - (at >= length - length / 2);
    const uint64_t terms[PATCH_COUNT] = {
        [HUGE_TERMS] = nearest(dtype, ldexp(moderate, exponent)),
        [TINY_TERMS] = nearest(dtype, ldexp(moderate, -exponent - 10)),
        [CANCELLING_TERMS] = nearest(dtype, ldexp(copysign(near_one, moderate), side * exponent)),
        [EQUAL_TERMS] = repeated,
    };
    slice[at] = terms[kind];
  }
  if (random_below(4) == 0) {
    const uint64_t special = random_special(dtype);
    slice[random_below(length)] = random_below(2) ? special : nearest(dtype, NAN);
  }
}

void fill_patchy(const lw_tensor *tensor, lw_axes axes) {
  const size_t count = count_of(tensor);
  const size_t length = slice_length(tensor, axes);
  /* With one or two patches in all, most batches of slices have none. */
  const size_t rarity = count == 0 || random_below(2) ? 3 : 1 + count / length / 2;
  uint64_t *elements = scratch(count * sizeof *elements);
  for (size_t first = 0; first < count; first += length) {
    for (size_t at = first; at < first + length; at++) {
      elements[at] = random_float(tensor->dtype, NEAR_ONE);
    }
    if (random_below(rarity) == 0) {
      fill_patch(tensor->dtype, elements + first, length);
    }
  }
  const lw_tensor slices = axes_last(tensor, axes);
  scatter(&slices, elements);
}
