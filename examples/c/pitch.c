/* Finds the loudest frequency in each frame of a signal. The Fourier tables and the workspace are
 * made once, in the caller's memory, and serve any number of calls. */
#include <lanewise.h>

#include <stdio.h>
#include <stdlib.h>

enum { RATE = 16000, FRAME = 400, FRAMES = 3, BINS = FRAME / 2 + 1 };

static lw_status find_peaks(const lw_fft_tables *tables, const lw_options *options,
                            const float *samples, int32_t *peaks) {
  float spectra[FRAMES][BINS][2];
  float powers[FRAMES][BINS];
  const lw_tensor frames = lw_matrix(LW_F32, samples, FRAMES, FRAME);
  const lw_tensor spectrum = lw_strided(LW_F32, spectra, 3, (int64_t[]){FRAMES, BINS, 2}, NULL);
  const lw_tensor power = lw_matrix(LW_F32, powers, FRAMES, BINS);
  const lw_tensor peak = lw_vector(LW_I32, peaks, FRAMES);

  lw_status status = lw_rfft(tables, &frames, NULL, &spectrum, options);
  if (status == LW_OK) {
    status = lw_reduce(LW_SUM_SQUARES, &spectrum, LW_AXIS(2), &power, NULL);
  }
  return status == LW_OK ? lw_reduce(LW_ARGMAX, &power, LW_AXIS(1), &peak, NULL) : status;
}

int main(void) {
  /* Three square waves, whose periods are in samples. */
  const int periods[FRAMES] = {40, 20, 16};
  float samples[FRAMES * FRAME];
  for (int at = 0; at < FRAMES * FRAME; at++) {
    const int period = periods[at / FRAME];
    samples[at] = at % period < period / 2 ? 1.0F : -1.0F;
  }

  const size_t size = lw_fft_tables_size(LW_FFT_REAL, LW_F32, FRAME);
  void *memory = malloc(size);
  const lw_fft_tables *tables = NULL;
  lw_status status = lw_fft_make_tables(LW_FFT_REAL, LW_F32, FRAME, memory, size, &tables);

  int32_t peaks[FRAMES] = {0};
  if (status == LW_OK) {
    /* Threads may share the tables, but each needs its own workspace. A size of 0 needs none. */
    lw_options options = {.workspace_size = lw_fft_workspace_size(tables)};
    options.workspace = options.workspace_size ? malloc(options.workspace_size) : NULL;
    status = find_peaks(tables, &options, samples, peaks);
    free(options.workspace);
  }
  free(memory);
  if (status != LW_OK) {
    fprintf(stderr, "%s\n", lw_status_message(status));
    return 1;
  }
  for (int frame = 0; frame < FRAMES; frame++) {
    printf("%d ", (int)peaks[frame] * RATE / FRAME);
  }
  printf("Hz\n");
  /* Prints: 400 800 1000 Hz */
  return 0;
}
