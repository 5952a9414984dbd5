/* What the compiler makes of plain loops at -O3 -march=native. Their results are the reference, so
 * sums are kept in doubles; without -ffast-math they stay scalar in either width. */
#include "bench.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

template <class T = float, class Result = T, class Formula>
static Run map(Work &work, Formula formula) {
  const T *a = work.input<T>(0), *b = work.input<T>(work.inputs.size() - 1);
  return [=, n = work.n, out = work.out.as<Result>()] {
    for (size_t i = 0; i < n; i++) {
      out[i] = formula(a[i], b[i]);
    }
  };
}

template <class Term> static double total(size_t n, Term term) {
  double sum = 0;
  for (size_t i = 0; i < n; i++) {
    sum += term(i);
  }
  return sum;
}

static void chain(size_t n, const float *a, const float *b, const float *c, float *out) {
  for (size_t i = 0; i < n; i++) {
    out[i] = std::max((a[i] - b[i]) * c[i] + 0.5f, 0.0f);
  }
}

template <bool by_row>
static void scale(size_t n, const float *x, const float *factors, float *__restrict out) {
  for (size_t row = 0; row < n / 3; row++) {
    for (size_t column = 0; column < 3; column++) {
      out[3 * row + column] = x[3 * row + column] * factors[by_row ? row : column];
    }
  }
}

template <size_t width, bool by_halves>
static void rotate(size_t n, const float *x, const float *cos, const float *sin,
                   float *__restrict out) {
  constexpr size_t pairs = width / 2, step = by_halves ? 1 : 2, partner = by_halves ? pairs : 1;
  for (size_t token = 0; token < n / (HEADS * width); token++, cos += pairs, sin += pairs) {
    for (size_t head = 0; head < HEADS; head++, x += width, out += width) {
      for (size_t pair = 0; pair < pairs; pair++) {
        const float a = x[step * pair], b = x[step * pair + partner];
        out[step * pair] = a * cos[pair] - b * sin[pair];
        out[step * pair + partner] = a * sin[pair] + b * cos[pair];
      }
    }
  }
}

static void softmax(size_t n, const float *x, float *out) {
  const float peak = *std::max_element(x, x + n);
  const float factor = 1 / total(n, [=](size_t i) { return out[i] = std::exp(x[i] - peak); });
  std::transform(out, out + n, out, [=](float power) { return power * factor; });
}

static void sum_columns(size_t n, const float *x, float *out) {
  double sums[3] = {};
  for (size_t i = 0; i < n; i += 3) {
    for (size_t column = 0; column < 3; column++) {
      sums[column] += x[i + column];
    }
  }
  std::copy(sums, sums + 3, out);
}

/* The sum of two bytes can't leave the result's range, so there is nothing to clamp. */
static int add_quantised(int a, int b) {
  return static_cast<int>((a + b - 2 * ZERO_POINT) * (INPUT_SCALE / OUTPUT_SCALE) +
                          (ZERO_POINT + 0.5f));
}

static Run contender(Work &work) {
  const size_t n = work.n;
  const float *a = work.input(0), *b = work.input(1), *c = work.input(2);
  float *out = work.out.as<float>();
  int32_t *index = work.out.as<int32_t>();
  return choose(
      work,
      {
          {"copy", [=] { std::memcpy(out, a, n * sizeof *a); }},
          {"add", map(work, std::plus<>{})},
          {"mul", map(work, std::multiplies<>{})},
          {"maximum", map(work, [](float x, float y) { return std::max(x, y); })},
          {"divRelu", map(work, [](float x, float y) { return std::max(x / y, 0.0f); })},
          {"sqrt", map(work, [](float x, float) { return std::sqrt(x); })},
          {"chain", [=] { chain(n, a, b, c, out); }},
          {"scaleColumns", [=] { scale<false>(n, a, b, out); }},
          {"scaleRows", [=] { scale<true>(n, a, b, out); }},
          {"rotatePairs64", [=] { rotate<64, false>(n, a, b, c, out); }},
          {"rotatePairs128", [=] { rotate<128, false>(n, a, b, c, out); }},
          {"rotateHalves64", [=] { rotate<64, true>(n, a, b, c, out); }},
          {"rotateHalves128", [=] { rotate<128, true>(n, a, b, c, out); }},
          {"exp", map(work, [](float x, float) { return std::exp(x); })},
          {"log", map(work, [](float x, float) { return std::log(x); })},
          {"tanh", map(work, [](float x, float) { return std::tanh(x); })},
          {"sigmoid", map(work, [](float x, float) { return 1 / (1 + std::exp(-x)); })},
          {"softmax", [=] { softmax(n, a, out); }},
          {"sum", [=] { *out = total(n, [=](size_t i) { return a[i]; }); }},
          {"max", [=] { *out = *std::max_element(a, a + n); }},
          {"argmax", [=] { *index = std::max_element(a, a + n) - a; }},
          {"dot", [=] { *out = total(n, [=](size_t i) { return a[i] * b[i]; }); }},
          {"sumColumns", [=] { sum_columns(n, a, out); }},
          {"addHalf", map<_Float16>(work, std::plus<>{})},
          {"addQuantised", map<uint8_t>(work, [](int x, int y) { return add_quantised(x, y); })},
          {"cast", map<int16_t, float>(work, [](int16_t x, int16_t) { return x; })},
          {"qmul",
           map<int16_t>(work, [](int x, int y) { return std::min((x * y + 16384) >> 15, 32767); })},
      });
}

static const Entry entry("Loop", contender);
