#include "bench.hpp"

Array::Array(const std::string &dtype, size_t length)
    : dtype(dtype), length(length),
      bytes(length * std::stoul(dtype.substr(dtype.find_first_of("1368"))) / 8 + 128) {}

template <class Visitor> auto Array::visit(Visitor visitor) {
  if (dtype == "float32") {
    return visitor(as<float>());
  }
  if (dtype == "float16") {
    return visitor(as<_Float16>());
  }
  if (dtype == "int32") {
    return visitor(as<int32_t>());
  }
  return dtype == "int16" ? visitor(as<int16_t>()) : visitor(as<uint8_t>());
}

double Array::get(size_t index) {
  return visit([&](auto *data) { return static_cast<double>(data[index]); });
}

void Array::set(size_t index, double value) {
  visit(
      [&](auto *data) { data[index] = static_cast<std::remove_pointer_t<decltype(data)>>(value); });
}

/* From 0 up to 1. numpy_peer.py makes the same values. */
static double noise(size_t index, size_t seed) {
  uint32_t bits = static_cast<uint32_t>(3 * index + seed + 1) * 2654435761u;
  bits = (bits ^ (bits >> 15)) * 2246822519u;
  return (bits >> 8) / 16777216.0;
}

Work read_work(std::istream &request) {
  std::string id, out_dtype, dtype;
  size_t out_length = 0, length = 0;
  double low = 0, high = 0;
  request >> id >> out_dtype >> out_length >> dtype >> low >> high;
  Work work{id, 0, {}, Array(out_dtype, out_length)};
  for (size_t seed = 0; request >> length; seed++) {
    Array &input = work.inputs.emplace_back(dtype, length);
    for (size_t index = 0; index < length; index++) {
      input.set(index, low + (high - low) * noise(index, seed));
    }
  }
  work.n = work.inputs.at(0).length;
  return work;
}
