#include "algorithms/fft/fft.h"
#include "jobs/job.h"

EXPORT("tableBytes") uint32_t table_bytes(bool is_real, lw_dtype dtype, uint32_t length) {
  lw_fft_tables head;
  lw__plan_fft(&head, is_real ? LW_FFT_REAL : LW_FFT_COMPLEX, dtype, length);
  return (uint32_t)round_up(head.bytes, MAX_VECTOR_BYTES);
}

/* Refuses if the transform would, so that no tables are made in a machine that it has to leave. */
EXPORT("makeTables")
lw_status make_tables(lw_fft_tables *t, bool is_real, lw_dtype dtype, uint32_t length) {
  job *j = lw__begin();
  lw_fft_tables head;
  lw__plan_fft(&head, is_real ? LW_FFT_REAL : LW_FFT_COMPLEX, dtype, length);
  lw__claim_for_fft(j, &head);
  const lw_status outcome = start_job(j);
  if (outcome == LW_OK) {
    *t = head;
    lw__fill_fft_tables(t, j->backend);
  }
  return lw__finish(outcome);
}

EXPORT("transform") lw_status run_fft(const lw_fft_tables *t, bool is_inverse, bool has_window) {
  return lw__finish(lw__fft(lw__begin(), t, is_inverse, has_window));
}
