#include "support/runner.h"

#include <string.h>

TEST(planes_stack_into_pixels) {
  const uint8_t planes[][2] = {{1, 2}, {3, 4}, {5, 6}};
  uint8_t pixels[6];
  const lw_tensor parts[] = {lw_vector(LW_U8, planes[0], 2), lw_vector(LW_U8, planes[1], 2),
                             lw_vector(LW_U8, planes[2], 2)};
  const lw_tensor out = lw_matrix(LW_U8, pixels, 2, 3);
  CHECK_OK(lw_stack(parts, 3, -1, &out, NULL));
  CHECK(memcmp(pixels, (uint8_t[]){1, 3, 5, 2, 4, 6}, sizeof pixels) == 0);
}

TEST(parts_that_do_not_join_are_refused) {
  int8_t data[12] = {1, 2, 3, 4};
  lw_tensor parts[] = {lw_vector(LW_I8, data, 2), lw_vector(LW_I8, data + 2, 2)};
  const lw_tensor out = lw_vector(LW_I8, data + 4, 4);
  const lw_tensor shorter = lw_vector(LW_I8, data + 4, 3);
  const lw_tensor overlapping = lw_vector(LW_I8, data + 3, 4);
  CHECK_STATUS(lw_concat(parts, 0, 0, &out, NULL), LW_ERROR_SHAPE);
  CHECK_STATUS(lw_concat(NULL, 2, 0, &out, NULL), LW_ERROR_NULL);
  CHECK_STATUS(lw_concat(parts, 2, 1, &out, NULL), LW_ERROR_AXIS);
  CHECK_STATUS(lw_concat(parts, 1, 0, &out, NULL), LW_ERROR_SHAPE);
  CHECK_STATUS(lw_concat(parts, 2, 0, &shorter, NULL), LW_ERROR_SHAPE);
  CHECK_STATUS(lw_concat(parts, 2, 0, &overlapping, NULL), LW_ERROR_OVERLAP);
  CHECK_STATUS(lw_stack(parts, 2, 0, &out, NULL), LW_ERROR_SHAPE);
  parts[1].scale = 2;
  CHECK_STATUS(lw_concat(parts, 2, 0, &out, NULL), LW_ERROR_QUANTIZATION);
  parts[1] = lw_vector(LW_U8, data + 2, 2);
  CHECK_STATUS(lw_concat(parts, 2, 0, &out, NULL), LW_ERROR_DTYPE);
  CHECK(memcmp(data, (int8_t[12]){1, 2, 3, 4}, sizeof data) == 0);
}
