#include "support/subject.h"

#include "support/check.h"
#include "support/element.h"
#include "support/layout.h"
#include "support/memory.h"
#include "support/random.h"
#include "support/refusal.h"
#include "support/verify.h"
#include "support/view.h"

#include <inttypes.h>
#include <stdio.h>
#include <string.h>

static subject *subjects;
static int64_t subject_count;
static const job_case *running;

void register_subject(subject *added) {
  subject **link = &subjects;
  while (*link && strcmp((*link)->name, added->name) < 0) {
    link = &(*link)->next;
  }
  added->next = *link;
  *link = added;
  subject_count++;
}

const subject *first_subject(void) { return subjects; }

const subject *random_subject(void) {
  const subject *chosen = subjects;
  for (int left = choose(subject_count); left; left--) {
    chosen = chosen->next;
  }
  return chosen;
}

lw_tensor *add_input(job_case *c, lw_tensor tensor, flavour kind) {
  CHECK(c->input_count < MOST_JOB_INPUTS);
  randomise_strides(&tensor, true);
  allocate_operand(&tensor);
  fill(&tensor, kind);
  c->inputs[c->input_count] = tensor;
  return &c->inputs[c->input_count++];
}

lw_tensor *add_output(job_case *c, lw_tensor tensor) {
  CHECK(c->output_count < MOST_JOB_OUTPUTS);
  randomise_strides(&tensor, false);
  allocate_operand(&tensor);
  c->outputs[c->output_count] = tensor;
  return &c->outputs[c->output_count++];
}

/* The library's own rule: each stride passes the span of all the smaller ones. */
static bool has_distinct_elements(const lw_tensor *tensor) {
  for (int axis = 0; axis < tensor->rank; axis++) {
    const intmax_t stride = imaxabs(tensor->stride[axis]);
    intmax_t span = 0;
    for (int other = 0; other < tensor->rank; other++) {
      const intmax_t step = imaxabs(tensor->stride[other]);
      span += other != axis && step <= stride ? step * (tensor->shape[other] - 1) : 0;
    }
    if (tensor->shape[axis] > 1 && stride <= span) {
      return false;
    }
  }
  return true;
}

bool add_output_in_place(job_case *c) {
  if (!has_distinct_elements(&c->inputs[0])) {
    return false;
  }
  c->outputs[c->output_count++] = c->inputs[0];
  return true;
}

static void print_tensors(const char *role, const lw_tensor tensors[], size_t count) {
  for (const lw_tensor *tensor = tensors; tensor < tensors + count; tensor++) {
    fprintf(stderr, "  %s %s, scale %g, length:stride", role, dtype_name(tensor->dtype),
            tensor->scale);
    for (int axis = 0; axis < tensor->rank; axis++) {
      fprintf(stderr, " %" PRId64 ":%" PRId64, tensor->shape[axis], tensor->stride[axis]);
    }
    fputs("\n", stderr);
  }
}

static void print_running(void) {
  fprintf(stderr, "  %s on %s, with arguments", running->subject->name, lw_backend());
  for (size_t at = 0; at < COUNT_OF(running->arguments); at++) {
    fprintf(stderr, " %" PRId64, running->arguments[at]);
  }
  fputs("\n", stderr);
  print_tensors("input", running->inputs, running->input_count);
  print_tensors("output", running->outputs, running->output_count);
}

/* It is watched, so a write past its end shows. */
static void supply_workspace(job_case *c) {
  const size_t size = c->subject->workspace_size ? c->subject->workspace_size(c) : 0;
  lw_tensor bytes = dense(LW_U8, SHAPE((int64_t)size));
  if (size) {
    allocate_operand(&bytes);
  }
  c->options.workspace = bytes.data;
  c->options.workspace_size = size;
}

/* Makes what is left from an earlier run look like fresh watched memory. */
static void clear_workspace(const job_case *c) {
  if (c->options.workspace) {
    memset(c->options.workspace, 0xa5, c->options.workspace_size);
  }
}

static job_case draw(const subject *function) {
  job_case c = {.subject = function};
  function->draw(&c);
  return c;
}

job_case random_job(const subject *function) {
  job_case c = draw(function);
  supply_workspace(&c);
  return c;
}

/* Gathers the results, and puts back what the outputs held. */
static void run(const job_case *c, uint64_t *results[]) {
  uint64_t *before[MOST_JOB_OUTPUTS] = {NULL};
  for (size_t at = 0; at < c->output_count; at++) {
    before[at] = gather(&c->outputs[at]);
  }
  CHECK_OK(c->subject->perform(c));
  for (size_t at = 0; at < c->output_count; at++) {
    results[at] = gather(&c->outputs[at]);
    scatter(&c->outputs[at], before[at]);
  }
  clear_workspace(c);
}

uint64_t hash_random_job(const subject *function) {
  const job_case c = random_job(function);
  uint64_t *results[MOST_JOB_OUTPUTS];
  run(&c, results);
  uint64_t hash = 0;
  for (size_t index = 0; index < c.output_count; index++) {
    for (size_t at = 0, count = count_of(&c.outputs[index]); at < count; at++) {
      hash = mixed(hash, canonical(c.outputs[index].dtype, results[index][at]));
    }
  }
  release_memory();
  return hash;
}

static void make_row_major(lw_tensor tensors[], size_t count) {
  for (lw_tensor *tensor = tensors; tensor < tensors + count; tensor++) {
    lw_tensor copy = dense(tensor->dtype, *tensor);
    copy.scale = tensor->scale;
    copy.zero_point = tensor->zero_point;
    copy.data = scratch(count_of(&copy) * (size_t)size_of(copy.dtype));
    scatter(&copy, gather(tensor));
    *tensor = copy;
  }
}

static void check_same(const job_case *c, uint64_t *const results[], uint64_t *const expected[]) {
  for (size_t index = 0; index < c->output_count; index++) {
    const lw_dtype dtype = c->outputs[index].dtype;
    for (size_t at = 0, count = count_of(&c->outputs[index]); at < count; at++) {
      if (canonical(dtype, results[index][at]) != canonical(dtype, expected[index][at])) {
        fail("element %zu of output %zu is %s, but %s on row-major copies", at, index,
             show(dtype, results[index][at]).text, show(dtype, expected[index][at]).text);
      }
    }
  }
}

static void finish(void) {
  describe_call = NULL;
  release_memory();
}

void verify_job(job_case *c) {
  running = c;
  describe_call = print_running;
  job_case copies = *c;
  make_row_major(copies.inputs, copies.input_count);
  make_row_major(copies.outputs, copies.output_count);
  supply_workspace(&copies);
  supply_workspace(c);
  save_operands();

  uint64_t *expected[MOST_JOB_OUTPUTS];
  run(&copies, expected);
  c->subject->check(c, expected);
  for (size_t backend = 0; use_backend(backend); backend++) {
    uint64_t *results[MOST_JOB_OUTPUTS];
    run(c, results);
    check_same(c, results, expected);
    CHECK(operands_unchanged());
  }
  finish();
}

void verify_subject(const subject *function) {
  job_case c = draw(function);
  verify_job(&c);
}

static lw_status check_outcome(const job_case *c) {
  running = c;
  describe_call = print_running;
  save_operands();
  lw_error error = blank_error();
  job_case told = *c;
  told.options.error = &error;
  const lw_status status = c->subject->perform(&told);
  CHECK_STATUS(c->subject->perform(c), status);
  check_error(&error, status, &c->options,
              (suspects){c->inputs, c->outputs, c->input_count, c->output_count, NULL});
  clear_workspace(c); /* A bad key may be found only while it is in use. */
  CHECK(status == LW_OK || operands_unchanged());

  /* Measuring finds no fault that the call doesn't, and a lack of workspace is none. */
  if (c->subject->workspace_size) {
    error = blank_error();
    const size_t size = c->subject->workspace_size(&told);
    CHECK(is_blank(&error) || (status != LW_OK && status != LW_ERROR_WORKSPACE && size == 0));
  }
  return status;
}

lw_status verify_job_outcome(const job_case *c) {
  const lw_status status = check_outcome(c);
  finish();
  return status;
}

void verify_job_refused(const job_case *c, lw_status expected) {
  CHECK_STATUS(check_outcome(c), expected);
  finish();
}
