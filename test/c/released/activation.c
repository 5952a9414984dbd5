/* Divides two arrays and applies ReLU in the same pass. */
#include <lanewise.h>

#include <stdio.h>

int main(void) {
  const float numerators[4] = {1, -2, 9, -8};
  const float denominators[4] = {2, 4, 3, -2};
  float quotients[4] = {0};

  const lw_tensor a = lw_vector(LW_F32, numerators, 4);
  const lw_tensor b = lw_vector(LW_F32, denominators, 4);
  const lw_tensor y = lw_vector(LW_F32, quotients, 4);
  const lw_options options = {.activation = LW_ACTIVATION_RELU};

  const lw_status status = lw_binary(LW_DIV, &a, &b, &y, &options);
  if (status != LW_OK) {
    fprintf(stderr, "%s\n", lw_status_message(status));
    return 1;
  }
  printf("%g %g %g %g on %s\n", quotients[0], quotients[1], quotients[2], quotients[3],
         lw_backend());
  /* Prints: 0.5 0 3 4 on */
  return 0;
}
