/* For the API of 2022, which Debian 12 has. Only xnn_run_operator is timed. */
#include "bench.hpp"

#include <cmath>
#include <memory>
#include <xnnpack.h>

using Shape = std::vector<size_t>;

/* Leaves `op` null for a row that XNNPACK lacks. Returns whether the op is ready to run. */
static bool set_up(Work &work, xnn_operator_t &op) {
  const size_t n = work.n;
  const std::string &id = work.id;
  const auto binary = [&]<class T = float>(xnn_status created, auto setup, const Shape &a,
                                           const Shape &b, T * = {}) {
    return created == xnn_status_success &&
           setup(op, a.size(), a.data(), b.size(), b.data(), work.input<T>(0), work.input<T>(1),
                 work.out.as<T>(), nullptr) == xnn_status_success;
  };
  const auto unary = [&](auto create, auto setup) {
    return create(n, n, n, 0, &op) == xnn_status_success &&
           setup(op, 1, work.input(0), work.out.as<float>(), nullptr) == xnn_status_success;
  };
  const auto multiply = [&](const Shape &a, const Shape &b) {
    return binary(xnn_create_multiply_nd_f32(-INFINITY, INFINITY, 0, &op),
                  xnn_setup_multiply_nd_f32, a, b);
  };
  const std::map<std::string, std::function<bool()>> rows = {
      {"add",
       [&] {
         return binary(xnn_create_add_nd_f32(-INFINITY, INFINITY, 0, &op), xnn_setup_add_nd_f32,
                       {n}, {n});
       }},
      {"mul", [&] { return multiply({n}, {n}); }},
      {"maximum",
       [&] {
         return binary(xnn_create_maximum_nd_f32(0, &op), xnn_setup_maximum_nd_f32, {n}, {n});
       }},
      {"divRelu",
       [&] {
         return binary(xnn_create_divide_nd_f32(0, INFINITY, 0, &op), xnn_setup_divide_nd_f32, {n},
                       {n});
       }},
      {"sqrt", [&] { return unary(xnn_create_square_root_nc_f32, xnn_setup_square_root_nc_f32); }},
      {"scaleColumns", [&] { return multiply({n / 3, 3}, {3}); }},
      {"scaleRows", [&] { return multiply({n / 3, 3}, {n / 3, 1}); }},
      {"sigmoid", [&] { return unary(xnn_create_sigmoid_nc_f32, xnn_setup_sigmoid_nc_f32); }},
      {"softmax", [&] { return unary(xnn_create_softmax_nc_f32, xnn_setup_softmax_nc_f32); }},
      {"addHalf",
       [&] {
         return binary(xnn_create_add_nd_f16(-INFINITY, INFINITY, 0, &op), xnn_setup_add_nd_f16,
                       {n}, {n});
       }},
      {"addQuantised",
       [&] {
         const xnn_status created =
             xnn_create_add_nd_qu8(ZERO_POINT, INPUT_SCALE, ZERO_POINT, INPUT_SCALE, ZERO_POINT,
                                   OUTPUT_SCALE, 0, 255, 0, &op);
         return binary(created, xnn_setup_add_nd_qu8, {n}, {n}, work.input<uint8_t>(0));
       }},
  };
  return rows.contains(id) && rows.at(id)();
}

static Run contender(Work &work) {
  xnn_operator_t op = nullptr;
  const bool is_ready = xnn_initialize(nullptr) == xnn_status_success && set_up(work, op);
  if (!op) {
    return {};
  }
  const std::shared_ptr<xnn_operator> owner(op, xnn_delete_operator);
  return is_ready ? Run([owner] { xnn_run_operator(owner.get(), nullptr); }) : Run{};
}

static const Entry entry("XNNPACK", contender);
