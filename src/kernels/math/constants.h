/* The constants on the maths functions' common paths.
 *
 * They have a translation unit of their own so that the compiler loads them once, ahead of a loop.
 * V8 builds a vector literal anew at every use, which made exp 1.5 times slower. Rare paths use
 * literals, which take up no register. */
#ifndef LW_MATH_CONSTANTS_H
#define LW_MATH_CONSTANTS_H

#include <stdint.h>

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are types.
#define SCALAR_CONSTANTS(real, integer)                                                            \
  real half, one, two, three, six, least_normal, greatest;                                         \
  integer sign_bit, magnitude_bits, fraction_bits;                                                 \
  integer upper_half_bits; /* Keeps half the significand, so that products of two are exact. */    \
  /* Adding a rounder leaves the nearest whole number, plus an offset, in the sum's low bits. */   \
  real rounder;         /* The offset is the exponent bias, */                                     \
  real exp_rounder;     /* one more than that, */                                                  \
  real sigmoid_rounder; /* 64 more, */                                                             \
  real angle_rounder;   /* or zero. */                                                             \
  real log2_e, ln2, ln2_parts[2], two_over_pi, half_pi_parts[4];                                   \
  real log2_e_parts[2], log10_e, log10_e_parts[2], log10_2_parts[2], pi, half_pi;                  \
  integer root_half_bits, root_half_to_one;                                                        \
  real first_whole, biased_first_whole;                                                            \
  real exp_limit;     /* Within this of 0, exp and its scale are normal numbers. */                \
  real exp_overflow;  /* Here exp is infinite, and half its scale is not. */                       \
  real saturation;    /* exp(-saturation) is lost beside 1. */                                     \
  real sigmoid_floor; /* Here the sigmoid's scale is exactly 0. */                                 \
  real sigmoid_scale; /* 2^64. */                                                                  \
  real angle_limit;   /* Up to here, multiples of the first three parts of pi/2 are exact. */      \
  real erf_limit, gelu_limit /* Where the fits end, and the tails no longer show. */
// NOLINTEND(bugprone-macro-parentheses)

/* Polynomials are lowest degree first. */
typedef struct math_constants_f32 {
  SCALAR_CONSTANTS(float, uint32_t);
  float exp[2];
} math_constants_f32;

typedef struct math_constants_f64 {
  SCALAR_CONSTANTS(double, uint64_t);
  double exp[5];
} math_constants_f64;

/* The other functions' polynomials lie apart, so that a module without those holds no copy. */
typedef struct math_fits_f32 {
  float log[3], sin[3], cos[4], atan[8], erf[8], gelu[7];
} math_fits_f32;

typedef struct math_fits_f64 {
  double log[7], sin[6], cos[7], atan[20], erf[25], gelu[22];
  double short_exp[2], short_log[4]; /* For float32 pow. */
  double long_log[8];                /* For float64 pow. */
} math_fits_f64;

/* Position-independent code then reaches them directly. Windows has no visibility. */
#if defined(_WIN32) || defined(__CYGWIN__)
#define HIDDEN
#else
#define HIDDEN __attribute__((visibility("hidden")))
#endif

HIDDEN extern const math_constants_f32 lw__math_f32;
HIDDEN extern const math_constants_f64 lw__math_f64;
HIDDEN extern const math_fits_f32 lw__fits_f32;
HIDDEN extern const math_fits_f64 lw__fits_f64;

#endif
