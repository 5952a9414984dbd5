/* Only adds and casts. Its size has a limit. */
#include <lanewise.h>

int main(void) {
  const int16_t samples[2] = {3, -4};
  float doubled[2] = {0};
  const lw_tensor x = lw_vector(LW_I16, samples, 2);
  const lw_tensor y = lw_vector(LW_F32, doubled, 2);
  if (lw_cast(&x, &y, NULL) != LW_OK || lw_binary(LW_ADD, &y, &y, &y, NULL) != LW_OK) {
    return 1;
  }
  return doubled[0] == 6 && doubled[1] == -8 ? 0 : 1;
}
