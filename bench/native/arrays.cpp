#include "bench.hpp"

#include <iterator>
#include <numeric>
#include <sstream>

Array::Array(const std::string &dtype, const std::vector<int64_t> &shape)
    : dtype(dtype), shape(shape),
      length(std::reduce(shape.begin(), shape.end(), int64_t{1}, std::multiplies<>{})),
      bytes(length * std::stoul(dtype.substr(dtype.find_first_of("1368"))) / 8 + 128) {}

template <class Visitor> auto Array::visit(Visitor visitor) {
  if (dtype == "float32") {
    return visitor(as<float>());
  }
  if (dtype == "float64") {
    return visitor(as<double>());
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

/* From 0 up to 1. peers.py makes the same values. */
static double noise(size_t index, size_t seed) {
  uint32_t bits = static_cast<uint32_t>(3 * index + seed + 1) * 2654435761u;
  bits = (bits ^ (bits >> 15)) * 2246822519u;
  return (bits >> 8) / 16777216.0;
}

static Array read_array(const std::string &description, size_t seed) {
  std::istringstream words(description);
  std::string dtype;
  double low = 0, high = 0;
  words >> dtype >> low >> high;
  Array array(dtype, {std::istream_iterator<int64_t>(words), {}});
  for (size_t index = 0; index < array.length; index++) {
    array.set(index, low + (high - low) * noise(index, seed));
  }
  return array;
}

Work read_work(std::istream &request) {
  std::string id;
  std::getline(request, id, ',');
  std::vector<Array> arrays;
  for (std::string description; std::getline(request, description, ',');) {
    arrays.push_back(read_array(description, arrays.size()));
  }
  Array out = std::move(arrays.back());
  arrays.pop_back();
  return {id, arrays.at(0).length, std::move(arrays), std::move(out)};
}
