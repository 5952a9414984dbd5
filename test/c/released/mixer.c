/* Mixes two 16-bit tracks and meters the peak. The program is planned once and run for each block.
 */
#include <lanewise.h>

#include <stdio.h>
#include <stdlib.h>

enum { BLOCK = 128 };
enum { VOICE, MUSIC, GAIN };

int main(void) {
  int16_t voice[BLOCK] = {0};
  int16_t music[BLOCK] = {0};
  int16_t mix[BLOCK] = {0};
  int16_t peak = 0;
  const int16_t half = 1 << 14;

  const lw_step steps[] = {
      {.op = LW_QMUL, .operands = {MUSIC, GAIN}},
      {.op = LW_ADD_SAT, .operands = {VOICE, LW_STEP(0)}},
      {.op = LW_MAX, .operands = {LW_STEP(1)}, .axes = LW_ALL_AXES},
  };
  const int32_t results[] = {LW_STEP(1), LW_STEP(2)};
  const lw_program program = {
      .input_count = 3, .steps = steps, .step_count = 3, .results = results, .result_count = 2};
  const lw_tensor inputs[] = {lw_vector(LW_I16, voice, BLOCK), lw_vector(LW_I16, music, BLOCK),
                              lw_scalar(LW_I16, &half)};
  const lw_tensor outputs[] = {lw_vector(LW_I16, mix, BLOCK), lw_scalar(LW_I16, &peak)};

  const size_t size = lw_program_workspace_size(&program);
  void *workspace = malloc(size);
  lw_plan *plan = NULL;
  lw_status status = lw_prepare(&program, inputs, outputs, workspace, size, &plan);

  for (int block = 1; block <= 3 && status == LW_OK; block++) {
    for (int at = 0; at < BLOCK; at++) {
      voice[at] = (int16_t)(80 * at * block);
      music[at] = 10000;
    }
    status = lw_execute(plan);
    printf("%d ", peak);
  }
  printf("are the peaks\n");
  /* Prints: 15160 25320 32767 are the peaks */
  free(workspace);
  return status != LW_OK;
}
