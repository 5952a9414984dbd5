/* Plans are made ahead, by measurement, and aren't timed. */
#include "bench.hpp"

#include <algorithm>
#include <fftw3.h>
#include <memory>

static fftwf_plan plan_for(Work &work) {
  Array &x = work.inputs[0];
  fftwf_complex *out = work.out.as<fftwf_complex>();
  if (work.id == "fft") {
    return fftwf_plan_dft_1d(x.shape[0], x.as<fftwf_complex>(), out, FFTW_FORWARD, FFTW_MEASURE);
  }
  const int n = x.shape.back();
  return fftwf_plan_many_dft_r2c(1, &n, x.length / n, x.as<float>(), nullptr, 1, n, out, nullptr, 1,
                                 n / 2 + 1, FFTW_MEASURE);
}

static Run contender(Work &work) {
  if (work.id != "fft" && work.id != "rfft") {
    return {};
  }
  /* Measuring overwrites the input. */
  const std::vector<float> saved(work.input(0), work.input(0) + work.n);
  const std::shared_ptr<fftwf_plan_s> plan(plan_for(work), fftwf_destroy_plan);
  std::ranges::copy(saved, work.input(0));
  return [plan] { fftwf_execute(plan.get()); };
}

static const Entry entry("FFTW", contender);
