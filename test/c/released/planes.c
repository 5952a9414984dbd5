/* Turns interleaved RGBA bytes into three planes of floats, less each channel's mean, in one call.
 */
#include <lanewise.h>

#include <stdio.h>

enum { PIXELS = 2, CHANNELS = 3 };

int main(void) {
  const uint8_t rgba[PIXELS * 4] = {255, 0, 51, 255, 0, 255, 102, 255};
  const float means[CHANNELS] = {0.5F, 0.5F, 0.25F};
  float planes[CHANNELS][PIXELS] = {{0}};

  /* The strides transpose and skip alpha, and the scale makes the bytes count as floats. */
  lw_tensor pixels = lw_strided(LW_U8, rgba, 2, (int64_t[]){CHANNELS, PIXELS}, (int64_t[]){1, 4});
  pixels.scale = 1.0F / 255;
  const lw_tensor mean = lw_matrix(LW_F32, means, CHANNELS, 1);
  const lw_tensor out = lw_matrix(LW_F32, planes, CHANNELS, PIXELS);

  if (lw_binary(LW_SUB, &pixels, &mean, &out, NULL) != LW_OK) {
    return 1;
  }
  printf("first pixel: %.2f %.2f %.2f\n", planes[0][0], planes[1][0], planes[2][0]);
  /* Prints: first pixel: 0.50 -0.50 -0.05 */
  return 0;
}
