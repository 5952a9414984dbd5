/* Mixes two 16-bit tracks and meters the peak, as an audio host's callback would: the plan is made
 * once, and each call brings other buffers and another count of frames. */
#include <lanewise.h>

#include <stdio.h>
#include <stdlib.h>

enum { MOST_FRAMES = 512 };

typedef struct mixer {
  char storage[LW_BUILDER_SIZE(8)];
  lw_builder *builder;
  lw_value voice, music;
  int16_t peak;
  void *workspace;
  lw_plan *plan;
} mixer;

/* Allocates and plans, so it belongs outside the audio thread. */
static lw_status open_mixer(mixer *m) {
  const lw_tensor track = lw_vector(LW_I16, NULL, MOST_FRAMES);
  lw_builder *b = m->builder = lw_build_begin(m->storage, sizeof m->storage);
  m->voice = lw_build_input(b, track);
  m->music = lw_build_input(b, track);
  const lw_value half = lw_build_constant(b, LW_I16, 1 << 14);
  const lw_value quiet = lw_build_binary(b, LW_QMUL, m->music, half);
  const lw_value mix = lw_build_binary(b, LW_ADD_SAT, m->voice, quiet);
  lw_build_output(b, mix, track);
  lw_build_output(b, lw_build_reduce(b, LW_MAX, mix, LW_ALL_AXES), lw_scalar(LW_I16, &m->peak));

  const size_t size = lw_program_workspace_size(&b->program);
  m->workspace = malloc(size);
  return lw_prepare(&b->program, b->inputs, b->outputs, m->workspace, size, &m->plan);
}

/* The callback. It takes no lock and no memory, and for 1 to MOST_FRAMES it doesn't plan. */
static lw_status mix_block(mixer *m, const int16_t *voice, const int16_t *music, int16_t *out,
                           size_t frames) {
  lw_builder *b = m->builder;
  b->inputs[m->voice.name] = lw_vector(LW_I16, voice, frames);
  b->inputs[m->music.name] = lw_vector(LW_I16, music, frames);
  b->outputs[0] = lw_vector(LW_I16, out, frames);
  const lw_status status = lw_bind(m->plan, b->inputs, b->outputs, NULL);
  return status == LW_OK ? lw_execute(m->plan) : status;
}

int main(void) {
  int16_t voice[800];
  int16_t music[800];
  int16_t mix[800];
  for (int at = 0; at < 800; at++) {
    voice[at] = (int16_t)(40 * at);
    music[at] = 10000;
  }

  mixer m = {0};
  lw_status status = open_mixer(&m);
  const size_t ends[] = {128, 640, 800};
  for (size_t block = 0, at = 0; block < 3 && status == LW_OK; at = ends[block++]) {
    status = mix_block(&m, voice + at, music + at, mix + at, ends[block] - at);
    printf("%d ", m.peak);
  }
  printf("are the peaks\n");
  /* Prints: 10080 30560 32767 are the peaks */
  free(m.workspace);
  return status != LW_OK;
}
