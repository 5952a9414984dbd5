#!/usr/bin/env python3
"""Prints the coefficients and constants of src/kernels/math/constants.c. Needs mpmath.

Usage: tools/fit/fit.py [NAME...]

Each polynomial minimises the largest weighted error on a dense grid, by Remez exchange. Its
coefficients are rounded one at a time, lowest degree first, and the rest are fitted again to make
up for each rounding. A weight turns the polynomial's error into the function's.
"""

import sys

from mpmath import mp, mpf

mp.prec = 256
GRID_POINTS = 1500
PRECISION = {"f32": 24, "f64": 53}


def rounded(value, bits):
    with mp.workprec(bits):
        return +value


def truncated(value, bits):
    unit = mpf(2) ** (mp.floor(mp.log(abs(value), 2)) + 1 - bits)
    return mp.floor(value / unit) * unit


def literal(value, dtype):
    significand, exponent = float(value).hex().split("p")
    return f"{significand.rstrip('0').rstrip('.')}p{int(exponent)}{'F' if dtype == 'f32' else ''}"


def alternating_peaks(errors, count):
    peaks = []
    for index, error in enumerate(errors):
        if not peaks or (error > 0) != (errors[peaks[-1]] > 0):
            peaks.append(index)
        elif abs(error) > abs(errors[peaks[-1]]):
            peaks[-1] = index
    while len(peaks) > count:
        peaks.pop(0 if abs(errors[peaks[0]]) < abs(errors[peaks[-1]]) else -1)
    return peaks


def remez(grid, targets, weights, count, peaks):
    """The `count` coefficients that fit best, and the grid indices of their error's peaks."""
    for _ in range(40):
        rows = [
            [grid[at] ** power for power in range(count)] + [(-1) ** row / weights[at]]
            for row, at in enumerate(peaks)
        ]
        *coefficients, level = mp.lu_solve(mp.matrix(rows), [targets[at] for at in peaks])
        errors = [
            (mp.polyval(coefficients[::-1], x) - target) * weight
            for x, target, weight in zip(grid, targets, weights)
        ]
        if max(map(abs, errors)) < 1.01 * abs(level):
            return coefficients, peaks
        peaks = alternating_peaks(errors, count + 1)
    raise ArithmeticError("the exchange did not converge")


def fit(function, weight, end, count, bits):
    """The rounded coefficients for (0, end), and their worst error in units of 2^-bits."""
    angles = [mp.pi * (at + 0.5) / GRID_POINTS for at in range(GRID_POINTS)]
    grid = [end * (1 - mp.cos(angle)) / 2 for angle in angles]
    targets, weights = [function(x) for x in grid], [weight(x) for x in grid]
    peaks = [GRID_POINTS * (at + 1) // (count + 2) for at in range(count + 1)]
    coefficients = []
    for left in range(count, 0, -1):
        best, peaks = remez(grid, targets, weights, left, peaks[-left - 1 :])
        coefficients.append(rounded(best[0], bits))
        targets = [(target - coefficients[-1]) / x for x, target in zip(grid, targets)]
        weights = [weight * x for x, weight in zip(grid, weights)]
    return coefficients, max(abs(t * w) for t, w in zip(targets, weights)) * 2**bits


def of_square(function):
    return lambda square: function(mp.sqrt(square))


def normal_tail(x):
    return mp.erfc(x / mp.sqrt(2)) / 2


# The reduced arguments' limits, with room for a quotient that was rounded the other way.
EXP_END = mpf("0.3467") ** 2
LOG_END = mpf("0.1716") ** 2
ANGLE_END = mpf("0.787") ** 2

EXP = of_square(lambda r: (r * mp.coth(r / 2) - 2) / r**2), of_square(lambda r: r**3 / 2)
LOG = of_square(lambda s: (2 * mp.atanh(s) / s - 2) / s**2), lambda z: z / 2
POW_LOG = of_square(lambda s: (mp.atanh(s) - s - s**3 / 3) / s**5), lambda z: z**2
SIN = of_square(lambda r: (mp.sin(r) - r) / r**3), of_square(lambda r: r**3 / mp.sin(r))
COS = of_square(lambda r: (mp.cos(r) - 1) / r**2), of_square(lambda r: r**2 / mp.cos(r))
ATAN = of_square(lambda t: (mp.atan(t) - t) / t**3), of_square(lambda t: t**3 / mp.atan(t))
ERF = lambda x: -mp.log(mp.erfc(x)) / x - 1, lambda x: x * mp.erfc(x) / mp.erf(x)


def gelu(floor):
    """The bound is absolute; `floor` keeps some relative accuracy in the far tail too."""

    def root(x):
        return (2 * normal_tail(x)) ** (-1 / mpf(16))

    return lambda x: (root(x) - 1) / x, lambda x: 16 * x**2 * (normal_tail(x) + floor) / root(x)


# name: (function, weight, end of the interval, coefficient count)
POLYNOMIALS = {
    "exp_f32": (*EXP, EXP_END, 2),
    "exp_f64": (*EXP, EXP_END, 5),
    "log_f32": (*LOG, LOG_END, 3),
    "log_f64": (*LOG, LOG_END, 7),
    "short_exp_f64": (*EXP, EXP_END, 2),
    "short_log_f64": (*LOG, LOG_END, 4),
    "long_log_f64": (*POW_LOG, LOG_END, 8),
    "sin_f32": (*SIN, ANGLE_END, 3),
    "sin_f64": (*SIN, ANGLE_END, 6),
    "cos_f32": (*COS, ANGLE_END, 4),
    "cos_f64": (*COS, ANGLE_END, 7),
    "atan_f32": (*ATAN, 1, 8),
    "atan_f64": (*ATAN, 1, 20),
    "erf_f32": (*ERF, 4, 8),
    "erf_f64": (*ERF, 6, 25),
    "gelu_f32": (*gelu(1e-6), 6, 7),
    "gelu_f64": (*gelu(1e-14), 9, 22),
}

# name: (value, the bits of each part). A short part times a small whole number is exact.
SPLIT_CONSTANTS = {
    "ln2_parts_f32": (mp.ln2, [16, 24]),
    "ln2_parts_f64": (mp.ln2, [41, 53]),
    "log2_e_parts_f32": (1 / mp.ln2, [12, 24]),
    "log2_e_parts_f64": (1 / mp.ln2, [26, 53]),
    "log10_e_parts_f32": (1 / mp.ln10, [12, 24]),
    "log10_e_parts_f64": (1 / mp.ln10, [26, 53]),
    "log10_2_parts_f32": (mp.log10(2), [16, 24]),
    "log10_2_parts_f64": (mp.log10(2), [41, 53]),
    "half_pi_parts_f32": (mp.pi / 2, [12, 12, 12, 24]),
    "half_pi_parts_f64": (mp.pi / 2, [29, 29, 29, 53]),
}


def print_array(name, values):
    dtype = name[-3:]
    print(f"{dtype} {name}[] = {{{', '.join(literal(value, dtype) for value in values)}}};")


def print_polynomial(name):
    bits = PRECISION[name[-3:]]
    coefficients, error = fit(*POLYNOMIALS[name], bits)
    print(f"/* Error of the fit: {float(error):.2g} * 2^-{bits}. */")
    print_array(name, coefficients)


def print_parts(name):
    rest, widths = SPLIT_CONSTANTS[name]
    parts = []
    for bits in widths[:-1]:
        parts.append(truncated(rest, bits))
        rest -= parts[-1]
    print_array(name, [*parts, rounded(rest, widths[-1])])


def print_two_over_pi(name, count=20):
    """64 zero bits, then the bits after the point."""
    with mp.workprec(64 * count + 64):
        bits = int(mp.ldexp(2 / mp.pi, 64 * (count - 1)))
    words = [f"0x{(bits >> 64 * at) % 2**64:016x}" for at in reversed(range(count))]
    print(f"uint64_t {name}[] = {{{', '.join(words)}}};")


PRINTERS = {
    **dict.fromkeys(POLYNOMIALS, print_polynomial),
    **dict.fromkeys(SPLIT_CONSTANTS, print_parts),
    "two_over_pi": print_two_over_pi,
}

if __name__ == "__main__":
    for wanted in sys.argv[1:] or PRINTERS:
        PRINTERS[wanted](wanted)
