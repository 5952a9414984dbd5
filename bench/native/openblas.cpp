#include "bench.hpp"

#include <cblas.h>

static Run contender(Work &work) {
  if (work.id != "matmul") {
    return {};
  }
  openblas_set_num_threads(1);
  const int m = work.out.shape[0], n = work.out.shape[1], k = work.inputs[0].shape[1];
  return [=, a = work.input(0), b = work.input(1), out = work.out.as<float>()] {
    cblas_sgemm(CblasRowMajor, CblasNoTrans, CblasNoTrans, m, n, k, 1, a, k, b, n, 0, out, n);
  };
}

static const Entry entry("OpenBLAS", contender);
