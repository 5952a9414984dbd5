/* Valid as both C and C++. */
#include <lanewise.h>

#include <stdio.h>

int main(void) {
  const float sides[2] = {3, 4};
  float length = 0;
  const lw_tensor x = lw_vector(LW_F32, sides, 2);
  const lw_tensor out = lw_scalar(LW_F32, &length);
  const lw_status status = lw_reduce(LW_NORM, &x, LW_AXIS(0), &out, NULL);
  printf("%g on %s: %s\n", length, lw_backend(), lw_status_message(status));
  return status == LW_OK && length == 5 ? 0 : 1;
}
