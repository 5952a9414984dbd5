/* Every call but the fused ones checks and plans each time, as an ordinary caller's does. */
#include "lanewise.hpp"

#include <memory>

static lw_tensor quantise_bytes(lw_tensor tensor, float scale) {
  if (tensor.dtype == LW_U8) {
    tensor.scale = scale;
    tensor.zero_point = ZERO_POINT;
  }
  return tensor;
}

static Run prepare(const lw_program &program, const lw_tensor *inputs, const lw_tensor *outputs) {
  const auto workspace = std::make_shared<std::vector<char>>(lw_program_workspace_size(&program));
  lw_plan *plan = nullptr;
  check(lw_prepare(&program, inputs, outputs, workspace->data(), workspace->size(), &plan));
  return [workspace, plan] { check(lw_execute(plan)); };
}

static Run prepare_chain(std::vector<lw_tensor> inputs, const lw_tensor &out) {
  static const float half = 0.5f;
  inputs.push_back(lw_scalar(LW_F32, &half));
  const lw_step steps[] = {{LW_SUB, {0, 1}},
                           {LW_MUL, {LW_STEP(0), 2}},
                           {LW_ADD, {LW_STEP(1), 3}},
                           {LW_RELU, {LW_STEP(2)}}};
  const int32_t result = LW_STEP(3);
  return prepare({inputs.size(), steps, std::size(steps), &result, 1}, inputs.data(), &out);
}

static Run prepare_rotation(Work &work, int64_t width, bool by_halves) {
  const int64_t heads = HEADS, tokens = work.n / (heads * width), pairs = width / 2;
  const auto side = [=](float *data, int second) {
    return lw_tensor{data + second * (by_halves ? pairs : 1),
                     LW_F32,
                     3,
                     {tokens, heads, pairs},
                     {heads * width, width, by_halves ? 1 : 2}};
  };
  const auto table = [=](float *data) {
    return lw_tensor{data, LW_F32, 3, {tokens, 1, pairs}, {pairs, 0, 1}};
  };
  float *x = work.input(0), *out = work.out.as<float>();
  const lw_tensor inputs[] = {side(x, 0), side(x, 1), table(work.input(1)), table(work.input(2))};
  const lw_tensor outputs[] = {side(out, 0), side(out, 1)};
  enum { A, B, COS, SIN };
  const lw_step steps[] = {
      {LW_MUL, {A, COS}}, {LW_MUL, {B, SIN}}, {LW_SUB, {LW_STEP(0), LW_STEP(1)}},
      {LW_MUL, {A, SIN}}, {LW_MUL, {B, COS}}, {LW_ADD, {LW_STEP(3), LW_STEP(4)}}};
  const int32_t results[] = {LW_STEP(2), LW_STEP(5)};
  return prepare({std::size(inputs), steps, std::size(steps), results, std::size(results)}, inputs,
                 outputs);
}

static Run contender(Work &work) {
  const std::vector<lw_tensor> inputs = inputs_of(work);
  const lw_tensor a = quantise_bytes(inputs.front(), INPUT_SCALE);
  const lw_tensor b = quantise_bytes(inputs.back(), INPUT_SCALE);
  const lw_tensor out = quantise_bytes(tensor_of(work.out), OUTPUT_SCALE);
  if (work.id == "chain") {
    return prepare_chain(inputs, out);
  }
  if (work.id.starts_with("rotate")) {
    return prepare_rotation(work, work.id.ends_with("128") ? 128 : 64,
                            work.id.starts_with("rotateHalves"));
  }
  const lw_tensor rows = lw_matrix(a.dtype, a.data, work.n / 3, 3);
  const lw_tensor out_rows = lw_matrix(out.dtype, out.data, work.n / 3, 3);
  const lw_tensor column = lw_matrix(b.dtype, b.data, work.n / 3, 1);
  const lw_tensor single = lw_scalar(out.dtype, out.data);
  static const lw_options relu = {.activation = LW_ACTIVATION_RELU};

  const auto unary = [=](lw_op op) { return [=] { check(lw_unary(op, &a, &out, nullptr)); }; };
  const auto binary = [=](lw_op op, const lw_options *options = nullptr) {
    return [=] { check(lw_binary(op, &a, &b, &out, options)); };
  };
  const auto reduce = [=](lw_op op) {
    return [=] { check(lw_reduce(op, &a, LW_ALL_AXES, &single, nullptr)); };
  };
  return choose(
      work,
      {
          {"add", binary(LW_ADD)},
          {"mul", binary(LW_MUL)},
          {"maximum", binary(LW_MAXIMUM)},
          {"divRelu", binary(LW_DIV, &relu)},
          {"sqrt", unary(LW_SQRT)},
          {"scaleColumns", [=] { check(lw_binary(LW_MUL, &rows, &b, &out_rows, nullptr)); }},
          {"scaleRows", [=] { check(lw_binary(LW_MUL, &rows, &column, &out_rows, nullptr)); }},
          {"exp", unary(LW_EXP)},
          {"log", unary(LW_LOG)},
          {"tanh", unary(LW_TANH)},
          {"sigmoid", unary(LW_SIGMOID)},
          {"softmax", [=] { check(lw_softmax(&a, 0, &out, nullptr)); }},
          {"sum", reduce(LW_SUM)},
          {"max", reduce(LW_MAX)},
          {"argmax", reduce(LW_ARGMAX)},
          {"dot", [=] { check(lw_dot(&a, &b, LW_ALL_AXES, &single, nullptr)); }},
          {"sumColumns", [=] { check(lw_reduce(LW_SUM, &rows, LW_AXIS(0), &out, nullptr)); }},
          {"addHalf", binary(LW_ADD)},
          {"addQuantised", binary(LW_ADD)},
          {"cast", [=] { check(lw_cast(&a, &out, nullptr)); }},
          {"qmul", binary(LW_QMUL)},
      });
}

static const Entry entry("Lanewise", contender);
