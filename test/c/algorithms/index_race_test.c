/* Indices, keys and masks that change after they were checked. In place of another thread, one
 * operand is a host's, and reaching it spoils them. Every operand ends at a guard page. */
#include "algorithms/index/index.h"
#include "algorithms/job/passage.h"
#include "api/job_call.h"
#include "support/memory.h"
#include "support/runner.h"
#include "support/verify.h"
#include "support/view.h"

enum { LENGTH = 10000, ROWS_OF_TABLE = 5 };

static const lw_dtype INTEGERS[] = {LW_I8, LW_U8, LW_I16, LW_U16, LW_I32, LW_U32, LW_I64, LW_U64};
static const uint8_t WILD_BYTES[] = {0x01, 0x7f, 0x80, 0xfe};

static lw_tensor victim;
static uint8_t wild_byte;

static void set_bytes(const lw_tensor *tensor, uint8_t byte) {
  memset(tensor->data, byte, count_of(tensor) * size_of(tensor->dtype));
}

static void move_and_spoil(passage *p) {
  lw__move_resident(p);
  set_bytes(&victim, wild_byte);
}

static lw_tensor guarded(lw_dtype dtype, lw_tensor lengths) {
  lw_tensor tensor = dense(dtype, lengths);
  place_operands(BEFORE_GUARD);
  allocate_operand(&tensor);
  set_bytes(&tensor, 0);
  return tensor;
}

/* The last tensor is the output. */
static job *begin(job_call *call, const lw_tensor *const tensors[], size_t count, size_t host) {
  static const interface names = {"lw_take", {"x", "indices"}, {"out"}};
  CHECK_OK(lw__begin_job(running(call), &names, tensors, count - 1, 1, false, NULL));
  call->operands[host].host = 1;
  call->job.move_host = move_and_spoil;
  return &call->job;
}

static void for_each_change(void (*run)(job_call *call, lw_dtype dtype, int64_t width)) {
  for (size_t backend = 0; use_backend(backend); backend++) {
    for (size_t at = 0; at < COUNT_OF(INTEGERS) * COUNT_OF(WILD_BYTES); at++) {
      job_call call;
      wild_byte = WILD_BYTES[at % COUNT_OF(WILD_BYTES)];
      run(&call, INTEGERS[at / COUNT_OF(WILD_BYTES)], at % 3 ? 1 : 3);
      release_memory();
    }
  }
}

static void take_spoiled(job_call *call, lw_dtype dtype, int64_t width) {
  const lw_tensor x = guarded(LW_F32, SHAPE(ROWS_OF_TABLE, width));
  const lw_tensor out = guarded(LW_F32, SHAPE(LENGTH, width));
  victim = guarded(dtype, SHAPE(LENGTH));
  CHECK_OK(lw__take(begin(call, (const lw_tensor *[]){&x, &victim, &out}, 3, 2), 0, false, NULL));
}

TEST(changed_indices_stay_inside_the_table) { for_each_change(take_spoiled); }

static void total_spoiled(job_call *call, lw_dtype dtype, int64_t width) {
  const lw_tensor weights = guarded(LW_F32, width > 1 ? SHAPE(LENGTH, width) : SHAPE(LENGTH));
  const lw_tensor out =
      guarded(LW_F64, width > 1 ? SHAPE(ROWS_OF_TABLE, width) : SHAPE(ROWS_OF_TABLE));
  victim = guarded(dtype, SHAPE(LENGTH));
  const lw_status status =
      lw__bincount(begin(call, (const lw_tensor *[]){&victim, &weights, &out}, 3, 1), true);
  CHECK(status == LW_OK || status == LW_ERROR_RANGE);
}

TEST(changed_keys_stay_inside_the_totals) { for_each_change(total_spoiled); }

static void count_spoiled(job_call *call, lw_dtype dtype, int64_t width) {
  const lw_tensor out = guarded(LW_I32, SHAPE(width));
  victim = guarded(dtype, SHAPE(width > 1 ? LENGTH : 5));
  const lw_status status =
      lw__bincount(begin(call, (const lw_tensor *[]){&victim, &out}, 2, 0), false);
  CHECK(status == LW_OK || status == LW_ERROR_RANGE);
}

TEST(changed_keys_stay_inside_the_counts) { for_each_change(count_spoiled); }

static void overfill(job_call *call, lw_dtype dtype, int64_t width) {
  const int64_t room = LENGTH / 256 * wild_byte;
  const lw_tensor x = guarded(dtype, SHAPE(LENGTH, width));
  const lw_tensor kept = guarded(dtype, SHAPE(room, width));
  const lw_tensor indices = guarded(dtype, SHAPE(room));
  victim = guarded(LW_U8, SHAPE(LENGTH));
  set_bytes(&victim, wild_byte);
  CHECK_OK(lw__compress(begin(call, (const lw_tensor *[]){&victim, &x, &kept}, 3, 0), 0, NULL));
  CHECK_OK(lw__nonzero(begin(call, (const lw_tensor *[]){&victim, &indices}, 2, 0)));
}

TEST(a_mask_with_more_marks_than_were_counted_stays_inside_out) { for_each_change(overfill); }
