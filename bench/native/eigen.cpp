#include "bench.hpp"

#include <Eigen/Core>

template <class T> using Vector = Eigen::Map<Eigen::Array<T, Eigen::Dynamic, 1>, Eigen::Aligned64>;

/* Eigen is column-major, so this is our [N,3]. */
using Triples = Eigen::Map<Eigen::Array3Xf, Eigen::Aligned64>;

static Run contender(Work &work) {
  const Eigen::Index n = work.n;
  const Vector<float> a(work.input(0), n), b(work.input(1), n), c(work.input(2), n);
  const Vector<Eigen::half> half_a(work.input<Eigen::half>(0), n),
      half_b(work.input<Eigen::half>(1), n);
  const Vector<int16_t> samples(work.input<int16_t>(0), n);
  const Triples rows(work.input(0), 3, n / 3);
  float *result = work.out.as<float>();
  int32_t *index = work.out.as<int32_t>();
  Vector<float> out(result, n);
  Vector<Eigen::half> half_out(work.out.as<Eigen::half>(), n);
  Triples out_rows(result, 3, n / 3);
  return choose(
      work,
      {
          {"add", [=]() mutable { out = a + b; }},
          {"mul", [=]() mutable { out = a * b; }},
          {"maximum", [=]() mutable { out = a.max(b); }},
          {"divRelu", [=]() mutable { out = (a / b).max(0.0f); }},
          {"sqrt", [=]() mutable { out = a.sqrt(); }},
          {"chain", [=]() mutable { out = ((a - b) * c + 0.5f).max(0.0f); }},
          {"scaleColumns", [=]() mutable { out_rows = rows.colwise() * b.head<3>(); }},
          {"scaleRows", [=]() mutable { out_rows = rows.rowwise() * b.head(n / 3).transpose(); }},
          {"exp", [=]() mutable { out = a.exp(); }},
          {"log", [=]() mutable { out = a.log(); }},
          {"tanh", [=]() mutable { out = a.tanh(); }},
          {"sigmoid", [=]() mutable { out = a.logistic(); }},
          {"softmax",
           [=]() mutable {
             out = (a - a.maxCoeff()).exp();
             out *= 1 / out.sum();
           }},
          {"sum", [=] { *result = a.sum(); }},
          {"max", [=] { *result = a.maxCoeff(); }},
          {"argmax", [=] { a.maxCoeff(index); }},
          {"dot", [=] { *result = (a * b).sum(); }},
          {"sumColumns", [=]() mutable { out.head<3>() = rows.rowwise().sum(); }},
          {"addHalf", [=]() mutable { half_out = half_a + half_b; }},
          {"cast", [=]() mutable { out = samples.cast<float>(); }},
      });
}

static const Entry entry("Eigen", contender);
