/* Reports what C and JavaScript share, as the compiler has laid it out for wasm32.
 * tools/build-wasm.js runs it, and writes bindings/js/generated/engine.js. */
#include "check/signature.h"
#include "ops.h"
#include "regions.h"

#define IMPORT(name) __attribute__((import_module("build"), import_name(name)))

IMPORT("constant") void report_constant(const char *name, size_t value);
IMPORT("op") void report_op(const char *name, lw_op op, const char *form, int arity, int dtypes);

#define CONSTANT(name) report_constant(#name, name)
#define SIZE(name, type) report_constant(#name, sizeof(type))
#define OFFSET(name, type, field) report_constant(#name, offsetof(type, field))

/* bindings/js/run/request.js writes each field at its width, so a change must not go unnoticed. */
#define FIELD(name, type, field, bytes)                                                            \
  _Static_assert(sizeof(((type *)0)->field) == (bytes), #name " has changed width");               \
  OFFSET(name, type, field)

static void report_signature(const char *name, lw_op op, const char *form) {
  const signature rules = lw__signature(op);
  report_op(name, op, form, rules.arity, rules.dtypes);
}

#define ELEMENTWISE(code, name, form, ...) report_signature(#code, LW_##code, #form);
#define REDUCTION(code, ...) report_signature(#code, LW_##code, "reduce");
#define NORMALIZATION(code) report_signature(#code, LW_##code, "normalize");

static void report_ops(void) {
  ELEMENTWISE_OPS(ELEMENTWISE)
  REDUCTION_OPS(REDUCTION)
  NORMALIZATION_OPS(NORMALIZATION)
  report_signature("CAST", LW_CAST, "cast");
}

static void report_enums(void) {
  CONSTANT(NO_DTYPE);
  CONSTANT(LW_F16);
  CONSTANT(LW_F32);
  CONSTANT(LW_F64);
  CONSTANT(LW_I8);
  CONSTANT(LW_U8);
  CONSTANT(LW_I16);
  CONSTANT(LW_U16);
  CONSTANT(LW_I32);
  CONSTANT(LW_U32);
  CONSTANT(LW_I64);
  CONSTANT(LW_U64);
  CONSTANT(LW_MAX_RANK);
  CONSTANT(LW_MAX_RESULTS);
  CONSTANT(LW_MAX_FFT_LENGTH);
  CONSTANT(MOST_JOINED);
  CONSTANT(LW_ERROR_WORKSPACE);
  CONSTANT(LW_ERROR_RANGE);
  CONSTANT(EMIT_NEVER);
  CONSTANT(EMIT_ONCE_HOT);
  CONSTANT(EMIT_NOW);
  CONSTANT(LW_ACTIVATION_NONE);
  CONSTANT(LW_ACTIVATION_RELU);
  CONSTANT(LW_ACTIVATION_CLAMP);
  CONSTANT(LW_MODE_FULL);
  CONSTANT(LW_MODE_SAME);
  CONSTANT(LW_MODE_VALID);
  CONSTANT(LW_EDGE_ZERO);
  CONSTANT(LW_EDGE_CLAMP);
  CONSTANT(LW_EDGE_MIRROR);
  CONSTANT(LW_FILTER_LINEAR);
  CONSTANT(LW_FILTER_NEAREST);
  CONSTANT(LW_FILTER_CUBIC);
}

static void report_regions(void) {
  CONSTANT(MAX_VIEWS);
  CONSTANT(MAX_INSTRUCTIONS);
  CONSTANT(SCALAR_BYTES);
  CONSTANT(BINDINGS);
  CONSTANT(SCALARS);
  CONSTANT(REQUEST);
  CONSTANT(PLANS);
  CONSTANT(TABLES);
  CONSTANT(SCRATCH);
  CONSTANT(WINDOWS);
  CONSTANT(COPIES);
  CONSTANT(HEAP);
  report_constant("RESULTS", REQUEST + offsetof(request_region, results));
  report_constant("INSTRUCTIONS", REQUEST + offsetof(request_region, instructions));
  report_constant("VIEWS", REQUEST + offsetof(request_region, views));
  report_constant("JOB_MEMORY", REQUEST + offsetof(job_region, memory));
  report_constant("JOB_ROOM", REQUEST + offsetof(job_region, room));
  report_constant("JOB_VIEWS", REQUEST + offsetof(job_region, views));
  report_constant("JOB_ANSWER", REQUEST + offsetof(job_region, answer));
}

static void report_structs(void) {
  SIZE(BINDING_BYTES, binding);
  FIELD(BINDING_ADDRESS, binding, address, 8);
  FIELD(BINDING_SCALE, binding, scale, 4);
  FIELD(BINDING_ZERO_POINT, binding, zero_point, 4);

  SIZE(VIEW_BYTES, view);
  FIELD(VIEW_ADDRESS, view, address, 8);
  FIELD(VIEW_DTYPE, view, dtype, 4);
  FIELD(VIEW_SCALE, view, scale, 4);
  FIELD(VIEW_ZERO_POINT, view, zero_point, 4);
  FIELD(VIEW_HOST, view, host, 2);
  FIELD(VIEW_SHARED_GAPS, view, shared_gaps, 1);
  FIELD(VIEW_ANCHOR, view, anchor, 2);
  FIELD(VIEW_RANK, view, shape.rank, 4);
  FIELD(VIEW_LENGTHS, view, shape.length[0], 8);
  FIELD(VIEW_STRIDES, view, stride[0], 8);

  SIZE(INSTRUCTION_BYTES, instruction);
  FIELD(INSTRUCTION_DDOF, instruction, ddof, 8);
  FIELD(INSTRUCTION_OP, instruction, op, 4);
  FIELD(INSTRUCTION_DTYPE, instruction, dtype, 4);
  FIELD(INSTRUCTION_AXES, instruction, axes, 4);
  FIELD(INSTRUCTION_OPERANDS, instruction, operands[0], 2);
  FIELD(INSTRUCTION_SKIP_NAN, instruction, skip_nan, 1);

  SIZE(REQUEST_BYTES, request);
  // NOLINTBEGIN(bugprone-sizeof-expression): it is the pointers' own width that matters.
  FIELD(REQUEST_INSTRUCTIONS, request, instructions, 4);
  FIELD(REQUEST_RESULTS, request, results, 4);
  FIELD(REQUEST_OPERANDS, request, operands, 4);
  // NOLINTEND(bugprone-sizeof-expression)
  FIELD(REQUEST_INPUT_COUNT, request, input_count, 4);
  FIELD(REQUEST_INSTRUCTION_COUNT, request, instruction_count, 4);
  FIELD(REQUEST_RESULT_COUNT, request, result_count, 4);
}

__attribute__((export_name("report"))) void report(void) {
  report_ops();
  report_enums();
  report_regions();
  report_structs();
}
