#pragma once

#include "bench.hpp"

#include <algorithm>
#include <lanewise.h>
#include <stdexcept>

inline void check(lw_status status) {
  if (status != LW_OK) {
    throw std::runtime_error(lw_status_message(status));
  }
}

inline lw_tensor tensor_of(Array &array) {
  static const std::map<std::string, lw_dtype> dtypes = {{"float16", LW_F16}, {"float32", LW_F32},
                                                         {"float64", LW_F64}, {"uint8", LW_U8},
                                                         {"int16", LW_I16},   {"int32", LW_I32}};
  return lw_strided(dtypes.at(array.dtype), array.as<void>(), array.shape.size(),
                    array.shape.data(), nullptr);
}

inline std::vector<lw_tensor> inputs_of(Work &work) {
  std::vector<lw_tensor> inputs(work.inputs.size());
  std::ranges::transform(work.inputs, inputs.begin(), tensor_of);
  return inputs;
}
