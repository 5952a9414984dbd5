/* Template: moves a group of records of 2 to 4 elements between memory and one vector a channel. */
#if !IS_SIGNED

typedef T GROUP __attribute__((vector_size(GROUP_LANES * SIZE)));
typedef GROUP N(unaligned_group) __attribute__((aligned(1), may_alias));

/* These take the group that is `index` groups on. */
INLINE GROUP N(load_group)(const char *from, size_t index) {
  return ((const N(unaligned_group) *)from)[index];
}

INLINE void N(store_group)(char *to, size_t index, GROUP x) {
  ((N(unaligned_group) *)to)[index] = x;
}

/* Every second lane of a and b laid end to end: the even ones, or else the odd. */
#if !(OWN_UNZIP & SIZE)
INLINE GROUP N(unzip)(GROUP a, GROUP b, bool odd) {
  return odd ? SHUFFLE_GROUP(a, b, UNZIP, 1) : SHUFFLE_GROUP(a, b, UNZIP, 0);
}
#endif

#if !OWN_RECORDS
INLINE void N(load_records_2)(GROUP planes[], const char *from) {
  const GROUP low = N(load_group)(from, 0);
  const GROUP high = N(load_group)(from, 1);
  planes[0] = N(unzip)(low, high, false);
  planes[1] = N(unzip)(low, high, true);
}

INLINE void N(store_records_2)(char *to, const GROUP planes[]) {
  N(store_group)(to, 0, SHUFFLE_GROUP(planes[0], planes[1], ZIP, 0));
  N(store_group)(to, 1, SHUFFLE_GROUP(planes[0], planes[1], ZIP, 1));
}

INLINE void N(load_records_4)(GROUP planes[], const char *from) {
  GROUP low[2];
  GROUP high[2];
  N(load_records_2)(low, from);
  N(load_records_2)(high, from + 2 * sizeof(GROUP));
  UNROLLED for (size_t at = 0; at < 2; at++) {
    planes[at] = N(unzip)(low[at], high[at], false);
    planes[at + 2] = N(unzip)(low[at], high[at], true);
  }
}

INLINE void N(store_records_4)(char *to, const GROUP planes[]) {
  const GROUP low[] = {SHUFFLE_GROUP(planes[0], planes[2], ZIP, 0),
                       SHUFFLE_GROUP(planes[1], planes[3], ZIP, 0)};
  const GROUP high[] = {SHUFFLE_GROUP(planes[0], planes[2], ZIP, 1),
                        SHUFFLE_GROUP(planes[1], planes[3], ZIP, 1)};
  N(store_records_2)(to, low);
  N(store_records_2)(to + 2 * sizeof(GROUP), high);
}

/* Three is prime to the lane count, so over three vectors a channel is in each lane just once. Two
 * blends, which move no lane, gather it, and one shuffle puts it in order. */
#define CHANNEL_AT(vector, i, lanes) (((vector) * (lanes) + (i)) % 3)
#define VECTOR_WITH(channel, i, lanes)                                                             \
  (CHANNEL_AT(0, i, lanes) == (channel) ? 0 : CHANNEL_AT(1, i, lanes) == (channel) ? 1 : 2)

#define FROM_SECOND_VECTOR(i, lanes, channel)                                                      \
  ((i) + (lanes) * (VECTOR_WITH(channel, i, lanes) == 1))
#define FROM_THIRD_VECTOR(i, lanes, channel) ((i) + (lanes) * (VECTOR_WITH(channel, i, lanes) == 2))
#define INTO_ORDER(i, lanes, channel) ((3 * (i) + (channel)) % (lanes))

#define OUT_OF_ORDER(i, lanes, channel) ((VECTOR_WITH(channel, i, lanes) * (lanes) + (i)) / 3)
#define FROM_SECOND_CHANNEL(i, lanes, vector) ((i) + (lanes) * (CHANNEL_AT(vector, i, lanes) == 1))
#define FROM_THIRD_CHANNEL(i, lanes, vector) ((i) + (lanes) * (CHANNEL_AT(vector, i, lanes) == 2))

/* One shuffle that moves no lane, and one that has a single source. */
#undef BLEND_TWO
#undef PERMUTE
#if SHUFFLES_BY_TABLE & SIZE
#define BLEND_TWO BLEND_BY_TABLE
#define PERMUTE PERMUTE_BY_TABLE
#else
#define BLEND_TWO SHUFFLE_GROUP
#define PERMUTE(x, order, k) SHUFFLE_GROUP(x, x, order, k)
#endif

#define BLEND(x, source, k)                                                                        \
  BLEND_TWO(BLEND_TWO((x)[0], (x)[1], FROM_SECOND_##source, k), (x)[2], FROM_THIRD_##source, k)

INLINE void N(load_records_3)(GROUP planes[], const char *from) {
  const GROUP x[] = {N(load_group)(from, 0), N(load_group)(from, 1), N(load_group)(from, 2)};
  const GROUP mixed[] = {BLEND(x, VECTOR, 0), BLEND(x, VECTOR, 1), BLEND(x, VECTOR, 2)};
  planes[0] = PERMUTE(mixed[0], INTO_ORDER, 0);
  planes[1] = PERMUTE(mixed[1], INTO_ORDER, 1);
  planes[2] = PERMUTE(mixed[2], INTO_ORDER, 2);
}

INLINE void N(store_records_3)(char *to, const GROUP planes[]) {
  const GROUP mixed[] = {PERMUTE(planes[0], OUT_OF_ORDER, 0), PERMUTE(planes[1], OUT_OF_ORDER, 1),
                         PERMUTE(planes[2], OUT_OF_ORDER, 2)};
  N(store_group)(to, 0, BLEND(mixed, CHANNEL, 0));
  N(store_group)(to, 1, BLEND(mixed, CHANNEL, 1));
  N(store_group)(to, 2, BLEND(mixed, CHANNEL, 2));
}
#endif

#endif
