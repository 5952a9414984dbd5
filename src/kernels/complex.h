/* Template: the formula of a complex product. */

#define AS_BITS(name) _Generic((T)0, f32: name##_u32, f64: name##_u64)

typedef struct N(complex) {
  V real, imaginary;
} N(complex);

INLINE N(complex) N(load_complex)(char *const parts[2], size_t at, bool is_interleaved) {
  if (!is_interleaved) {
    return (N(complex)){N(load)(parts[0] + at), N(load)(parts[1] + at)};
  }
  BITS planes[2];
  AS_BITS(load_records_2)(planes, parts[0] + 2 * at);
  return (N(complex)){(V)planes[0], (V)planes[1]};
}

INLINE void N(store_complex)(char *const parts[2], size_t at, bool is_interleaved, V real,
                             V imaginary) {
  if (is_interleaved) {
    AS_BITS(store_records_2)(parts[0] + 2 * at, (const BITS[]){(BITS)real, (BITS)imaginary});
  } else {
    N(store)(parts[0] + at, real);
    N(store)(parts[1] + at, imaginary);
  }
}

static inline void N(complex_mul_step)(char *const rows[], size_t at, const void *with) {
  const bool *is_interleaved = with;
  const N(complex) a = N(load_complex)(rows + 2, at, is_interleaved[1]);
  const N(complex) b = N(load_complex)(rows + 4, at, is_interleaved[2]);
  N(store_complex)(rows, at, is_interleaved[0], a.real * b.real - a.imaginary * b.imaginary,
                   a.real * b.imaginary + a.imaginary * b.real);
}

KERNEL void PASTE(N(complex_mul), _formula)(const formula_box *box) {
  const bool is_interleaved[] = {box->channels[0] > 1, box->channels[2] > 1, box->channels[4] > 1};
  walk_formula(N(complex_mul_step), 6, box, is_interleaved);
}
