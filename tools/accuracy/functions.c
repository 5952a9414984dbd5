/* The element-wise functions, against the C library in a wider type. */
#include "accuracy.h"

#include <float.h>
#include <stdio.h>
#include <string.h>
#include <tgmath.h>

enum { BLOCK = 4096, QUICK_BLOCKS = 64, FULL_BLOCKS = 8192 };

/* How f(-x) follows from f(x), which saves the sweep half its references. */
typedef enum symmetry { ODD = -1, NEITHER = 0, EVEN = 1 } symmetry;

/* FUNCTION(name, op, symmetry, reach, formula)
 * Within `reach` of 0 is where the function does most, or where its method changes. */
// clang-format off
#define FUNCTIONS(FUNCTION)                                                                        \
  FUNCTION(rsqrt,     LW_RSQRT,     NEITHER, 4,      1 / sqrt(x))                                  \
  FUNCTION(exp,       LW_EXP,       NEITHER, 750,    exp(x))                                       \
  FUNCTION(log,       LW_LOG,       NEITHER, 16,     log(x))                                       \
  FUNCTION(log2,      LW_LOG2,      NEITHER, 16,     log2(x))                                      \
  FUNCTION(log10,     LW_LOG10,     NEITHER, 16,     log10(x))                                     \
  FUNCTION(log1p,     LW_LOG1P,     NEITHER, 4,      log1p(x))                                     \
  FUNCTION(expm1,     LW_EXPM1,     NEITHER, 750,    expm1(x))                                     \
  FUNCTION(atan2,     LW_ATAN2,     ODD,     4,      atan2(x, y))                                  \
  FUNCTION(silu,      LW_SILU,      NEITHER, 760,                                                  \
           x < -1000 ? -0.0 : x / (1 + exp(-x)))                                                   \
  FUNCTION(sin,       LW_SIN,       ODD,     0x1p26, sin(x))                                       \
  FUNCTION(cos,       LW_COS,       EVEN,    0x1p26, cos(x))                                       \
  FUNCTION(tanh,      LW_TANH,      ODD,     22,     tanh(x))                                      \
  FUNCTION(erf,       LW_ERF,       ODD,     7,      erf(x))                                       \
  FUNCTION(sigmoid,   LW_SIGMOID,   NEITHER, 760,    1 / (1 + exp(-x)))                            \
  FUNCTION(gelu,      LW_GELU,      NEITHER, 10,                                                   \
           x < -100 ? -0.0 : x * erfc(-x / sqrt(two)) / 2)                                          \
  FUNCTION(hardswish, LW_HARDSWISH, NEITHER, 4,                                                    \
           x * (x < -3 ? 0 : x > 3 ? 6 : x + 3) / 6)                                               \
  FUNCTION(elu,       LW_ELU,       NEITHER, 42,     x < 0 ? y * expm1(x) : x)                     \
  FUNCTION(pow,       LW_POW,       NEITHER, 16,                                                   \
           pow(fabs(y) >= 0x1p53 ? fabs(x) : x, y)) /* glibc gets powl(-inf, -2^63) wrong. */
// clang-format on

#define REFERENCE(name, real, formula)                                                             \
  static real name(real x, real y) {                                                               \
    const real two = 2;                                                                            \
    (void)y, (void)two;                                                                            \
    return formula;                                                                                \
  }
#define REFERENCES(name, op, symmetry, reach, formula)                                             \
  REFERENCE(name##_for_float32, double, formula)                                                   \
  REFERENCE(name##_for_float64, long double, formula)
FUNCTIONS(REFERENCES)

typedef struct function {
  const char *name;
  lw_op op;
  symmetry symmetry;
  double reach;
  double (*for_float32)(double x, double y);
  long double (*for_float64)(long double x, long double y);
} function;

#define ENTRY(name, op, symmetry, reach, formula)                                                  \
  {#name, op, symmetry, reach, name##_for_float32, name##_for_float64},
static const function functions[] = {FUNCTIONS(ENTRY)};

typedef union block {
  float narrow[BLOCK];
  double wide[BLOCK];
} block;

typedef struct trial {
  const function *function;
  const format *type;
  bound bound;
  block x, y, out;
  double worst, worst_x, worst_y;
} trial;

static bool is_binary(const function *f) {
  return f->op == LW_POW || f->op == LW_ELU || f->op == LW_ATAN2;
}

static void evaluate(const trial *t, block *result) {
  const lw_tensor x = lw_vector(t->type->dtype, &t->x, BLOCK);
  const lw_tensor y = lw_vector(t->type->dtype, &t->y, BLOCK);
  const lw_tensor out = lw_vector(t->type->dtype, result, BLOCK);
  const lw_op op = t->function->op;
  require(is_binary(t->function) ? lw_binary(op, &x, &y, &out, NULL)
                                 : lw_unary(op, &x, &out, NULL));
}

static void record(trial *t, size_t at, double error) {
  if (error > t->worst) {
    t->worst = error;
    t->worst_x = element(t->type, &t->x, at);
    t->worst_y = element(t->type, &t->y, at);
  }
}

static void judge(trial *t, size_t at, long double exact) {
  const double got = element(t->type, &t->out, at);
  double error = ulp_error(t->type, got, exact);
  if (t->bound.may_be_absolute && isfinite(error)) {
    error = fmin(error, (double)(fabs(got - exact) / t->type->epsilon));
  }
  record(t, at, error);
}

/* The samples */

static const double edges[] = {
    0,
    0.5,
    1,
    1 + DBL_EPSILON,
    1 - DBL_EPSILON / 2,
    1 + FLT_EPSILON,
    1 - FLT_EPSILON / 2,
    2,
    2.5,
    3,
    0x1p24 - 1,
    0x1p24,
    0x1p53 - 1,
    0x1p53,
    0x1p63,
    0x1p64,
    FLT_TRUE_MIN,
    FLT_MIN,
    FLT_MAX,
    DBL_TRUE_MIN,
    DBL_MIN,
    DBL_MAX,
    INFINITY,
    NAN,
    0x1.6ac5b262ca1ffp849, /* The float64 that is nearest to a multiple of pi/2. */
};
enum { SIGNED_EDGES = 2 * LENGTH_OF(edges) };
_Static_assert(SIGNED_EDGES *SIGNED_EDGES <= BLOCK, "every pair of edges fits in one block");

static double edge(size_t index) { return (index % 2 ? -1 : 1) * edges[index % SIGNED_EDGES / 2]; }

static double random_pattern(const format *type) {
  const uint64_t bits = random_bits();
  union {
    float narrow;
    double wide;
  } pattern;
  memcpy(&pattern, &bits, sizeof pattern);
  return element(type, &pattern, 0);
}

/* Spread over `octaves` powers of two below `reach`. */
static double random_scaled(double reach, int octaves) {
  const int octave = (int)(random_bits() % octaves);
  return ldexp(random_between(-reach, reach), -octave);
}

static double random_x(const trial *t) {
  const function *f = t->function;
  switch (random_bits() % 8) {
  case 0:
    return random_pattern(t->type);
  case 1:
    return random_between(-f->reach, f->reach);
  case 2:
    return random_scaled(f->reach, 64);
  case 3:
    if (f->op == LW_SIN || f->op == LW_COS) {
      return (double)(round(random_scaled(f->reach, 26)) * acos(0.0L));
    }
    return 1 + random_scaled(0.5, t->type->precision);
  case 4:
    return random_between(0.5, 2);
  default:
    return random_scaled(fmin(f->reach, 64), 8);
  }
}

/* Most powers are chosen to spread the results over the whole range, and a little past it. */
static double random_y(const trial *t, double x) {
  if (t->function->op == LW_ATAN2) {
    return random_bits() % 2 ? random_x(t) : x * random_between(-4, 4);
  }
  if (t->function->op != LW_POW) {
    return random_between(-4, 4);
  }
  if (random_bits() % 16 == 0) {
    return random_pattern(t->type);
  }
  const double reach = t->type->precision + 4 - t->type->least_exponent;
  const double y = random_between(-reach, reach) / log2(fabs(x));
  return x < 0 && random_bits() % 8 ? round(y) : y;
}

/* Neighbouring lanes hold unrelated inputs, so this also shows a lane that depends on another. */
static bool backends_agree(const trial *t) {
  static block other;
  bool agree = true;
  for (size_t index = 1; agree && lw_available_backend(index); index++) {
    require(lw_set_backend(lw_available_backend(index)));
    evaluate(t, &other);
    for (size_t at = 0; agree && at < BLOCK; at++) {
      const double want = element(t->type, &t->out, at);
      const double got = element(t->type, &other, at);
      agree = isnan(want) ? isnan(got) : got == want && !signbit(got) == !signbit(want);
      if (!agree) {
        printf("%s %s of x = %a, y = %a is %a on %s, but %a on %s\n", t->function->name,
               t->type->name, element(t->type, &t->x, at), element(t->type, &t->y, at), got,
               lw_backend(), want, lw_available_backend(0));
      }
    }
  }
  require(lw_set_backend(lw_available_backend(0)));
  return agree;
}

static bool sample(trial *t, size_t blocks) {
  for (size_t done = 0; done < blocks; done++) {
    for (size_t at = 0; at < BLOCK; at++) {
      set_element(t->type, &t->x, at, done ? random_x(t) : edge(at));
      const double x = element(t->type, &t->x, at);
      set_element(t->type, &t->y, at, done ? random_y(t, x) : edge(at / SIGNED_EDGES));
    }
    evaluate(t, &t->out);
    for (size_t at = 0; at < BLOCK; at++) {
      const double x = element(t->type, &t->x, at);
      const double y = element(t->type, &t->y, at);
      const function *f = t->function;
      judge(t, at, t->type == &float32 ? f->for_float32(x, y) : f->for_float64(x, y));
    }
    if (done < QUICK_BLOCKS && !backends_agree(t)) {
      return false;
    }
  }
  return true;
}

/* The sweep */

/* True for nearly all inputs, and much quicker than judge. */
static bool plainly_no_worse(const trial *t, float got, double exact) {
  const float nearest = (float)exact;
  if (isnan(nearest)) {
    return isnan(got);
  }
  if (!signbit(got) != !signbit(nearest)) {
    return false;
  }
  /* No more than the unit in which the error is measured. */
  const double unit = t->bound.may_be_absolute ? FLT_EPSILON : fabs(exact) * (FLT_EPSILON / 2);
  return got == nearest ? t->worst >= 0.5 : fabs(got - exact) < t->worst * unit;
}

/* Every float32, with y = 1. The second half of a block is the first half negated. */
static void sweep(trial *t) {
  const function *f = t->function;
  for (size_t at = 0; at < BLOCK; at++) {
    t->y.narrow[at] = 1;
  }
  for (uint32_t first = 0; first < 0x80000000; first += BLOCK / 2) {
    for (uint32_t at = 0; at < BLOCK; at++) {
      const uint32_t bits = (first + at % (BLOCK / 2)) | at / (BLOCK / 2) << 31;
      memcpy(&t->x.narrow[at], &bits, sizeof bits);
    }
    evaluate(t, &t->out);
    for (size_t at = 0; at < BLOCK / 2; at++) {
      const double x = t->x.narrow[at];
      const double exact = f->for_float32(x, 1);
      const double mirrored = f->symmetry ? f->symmetry * exact : f->for_float32(-x, 1);
      if (!plainly_no_worse(t, t->out.narrow[at], exact)) {
        judge(t, at, exact);
      }
      if (!plainly_no_worse(t, t->out.narrow[at + BLOCK / 2], mirrored)) {
        judge(t, at + BLOCK / 2, mirrored);
      }
    }
  }
}

static bool measure(const function *f, const format *type, bound stated, const settings *chosen,
                    double *worst) {
  static trial t;
  t = (trial){.function = f, .type = type, .bound = stated};
  const bool agree = sample(&t, chosen->full ? FULL_BLOCKS : QUICK_BLOCKS);
  const bool swept = chosen->full && type == &float32 && f->op != LW_POW && f->op != LW_ATAN2;
  if (swept) {
    sweep(&t);
  }
  const bool passes = agree && t.worst <= stated.constant;
  *worst = t.worst;
  printf("  %s %s, %s, is worst at x = %a", type->name, f->name, swept ? "swept" : "sampled",
         t.worst_x);
  if (is_binary(f)) {
    printf(", y = %a", t.worst_y);
  }
  puts(passes ? "" : "  FAILED");
  return passes;
}

/* Every whole power of 2 to 1000 that the format holds must come out exact. */
static bool whole_powers_are_exact(const format *type) {
  for (int base = 2; base <= 1000; base++) {
    uint64_t exact = base;
    for (int power = 1; exact <= UINT64_C(1) << type->precision; power++, exact *= base) {
      static block operands;
      set_element(type, &operands, 0, base);
      set_element(type, &operands, 1, power);
      const size_t size = lw_dtype_size(type->dtype);
      const lw_tensor x = lw_scalar(type->dtype, &operands);
      const lw_tensor y = lw_scalar(type->dtype, (const char *)&operands + size);
      require(lw_binary(LW_POW, &x, &y, &x, NULL));
      if (element(type, &operands, 0) != (double)exact) {
        printf("pow %s of %d and %d is %.17g  FAILED\n", type->name, base, power,
               element(type, &operands, 0));
        return false;
      }
    }
  }
  return true;
}

bool is_function(const char *name) {
  for (const function *f = functions; f < functions + LENGTH_OF(functions); f++) {
    if (strcmp(f->name, name) == 0) {
      return true;
    }
  }
  return false;
}

bool measure_functions(const settings *chosen) {
  bool passes = true;
  for (const function *f = functions; f < functions + LENGTH_OF(functions); f++) {
    if (begin(chosen, f->name)) {
      char row[32];
      snprintf(row, sizeof row, "`%s`", f->name);
      double worst[2];
      passes &= measure(f, &float32, stated_bound(row), chosen, &worst[0]);
      passes &= measure(f, &float64, stated_bound(row), chosen, &worst[1]);
      passes &= check_figures(chosen, row, "Worst measured", worst);
    }
  }
  if (begin(chosen, "pow")) {
    passes &= whole_powers_are_exact(&float32);
    passes &= whole_powers_are_exact(&float64);
  }
  return passes;
}
