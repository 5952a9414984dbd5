#pragma once

#include <cstdint>
#include <functional>
#include <istream>
#include <map>
#include <string>
#include <vector>

/* One operand or result. It starts on a cache line, and has the padding that XNNPACK reads. */
class Array {
public:
  Array(const std::string &dtype, const std::vector<int64_t> &shape);

  template <class T> T *as() {
    return reinterpret_cast<T *>((reinterpret_cast<uintptr_t>(bytes.data()) + 63) & ~uintptr_t{63});
  }
  double get(size_t index);
  void set(size_t index, double value);

  std::string dtype;
  std::vector<int64_t> shape;
  size_t length;

private:
  template <class Visitor> auto visit(Visitor visitor);
  std::vector<char> bytes;
};

/* One line of the driver's requests, with its arrays. bench/native/rows.js describes the rows. */
struct Work {
  std::string id;
  size_t n;
  std::vector<Array> inputs;
  Array out;

  template <class T = float> T *input(size_t index) {
    return index < inputs.size() ? inputs[index].as<T>() : nullptr;
  }
};

Work read_work(std::istream &request);

/* The quantised add's operands and result. */
constexpr float INPUT_SCALE = 0.02f, OUTPUT_SCALE = 0.05f;
constexpr int ZERO_POINT = 128;

/* A rotary position embedding turns pairs of x [tokens, HEADS, width] by the angles of a table
 * [tokens, width / 2]. A pair is two neighbours, or one element from each half of a head. */
constexpr size_t HEADS = 8;

using Run = std::function<void()>;

/* Sets up what can be set up ahead. The result is empty if the contender has no such op. */
using Contender = Run (*)(Work &);

/* Adds a contender, so that linking its file is all it takes to enter it. Files that do different
 * rows may share a name. */
struct Entry {
  Entry(const char *name, Contender contender);
};

inline Run choose(const Work &work, const std::map<std::string, Run> &runs) {
  const auto found = runs.find(work.id);
  return found == runs.end() ? Run{} : found->second;
}
