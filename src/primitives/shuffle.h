/* Compiler shuffles whose order is a formula. */
#ifndef LW_PRIMITIVES_SHUFFLE_H
#define LW_PRIMITIVES_SHUFFLE_H

/* A vector like a and b, of the listed lanes of the two laid end to end. */
#if defined(__clang__) || __GNUC__ >= 12
#define PICK_LANES(a, b, ...) __builtin_shufflevector(a, b, __VA_ARGS__)
#else
#define LANE_NUMBERS(a) __typeof__(((a) == (a))[0]) __attribute__((vector_size(sizeof(a))))
#define PICK_LANES(a, b, ...) __builtin_shuffle(a, b, (LANE_NUMBERS(a)){__VA_ARGS__})
#endif

/* Lane i of the result is lane `order(i, lanes, k)` of a and b laid end to end. `lanes` must expand
 * to a plain number. */
#define SHUFFLE(lanes, a, b, order, k) PICK_LANES(a, b, PASTE(LANE_LIST_, lanes)(order, lanes, k))

// clang-format off
#define FOUR_LANES(f, i, ...) \
  f((i), __VA_ARGS__), f((i) + 1, __VA_ARGS__), f((i) + 2, __VA_ARGS__), f((i) + 3, __VA_ARGS__)
#define LANE_LIST_2(f, ...)  f(0, __VA_ARGS__), f(1, __VA_ARGS__)
#define LANE_LIST_4(f, ...)  FOUR_LANES(f, 0, __VA_ARGS__)
#define LANE_LIST_8(f, ...)  LANE_LIST_4(f, __VA_ARGS__), FOUR_LANES(f, 4, __VA_ARGS__)
#define LANE_LIST_16(f, ...) \
  LANE_LIST_8(f, __VA_ARGS__), FOUR_LANES(f, 8, __VA_ARGS__), FOUR_LANES(f, 12, __VA_ARGS__)

/* The lanes of T in 16 bytes. */
#define SQUARE_LANES PASTE(SQUARE_LANES_, SIZE)
#define SQUARE_LANES_1 16
#define SQUARE_LANES_2 8
#define SQUARE_LANES_4 4
#define SQUARE_LANES_8 2

/* The most lanes of T that shuffle freely. Wide vectors mostly can't move elements of 1 or 2 bytes
 * across a 16-byte boundary. */
#define GROUP_LANES PASTE(GROUP_LANES_, SIZE)
#define GROUP_LANES_1 16
#define GROUP_LANES_2 8
#if VECTOR_BYTES == 64
#define GROUP_LANES_4 16
#define GROUP_LANES_8 8
#elif VECTOR_BYTES == 32
#define GROUP_LANES_4 8
#define GROUP_LANES_8 4
#else
#define GROUP_LANES_4 4
#define GROUP_LANES_8 2
#endif
// clang-format on

#define GROUP N(group)
#define SHUFFLE_GROUP(a, b, order, k) SHUFFLE(GROUP_LANES, a, b, order, k)

/* Half k of a and of b, lane by lane in turn. */
#define ZIP(i, lanes, k) ((i) / 2 + (i) % 2 * (lanes) + (k) * (lanes) / 2)
/* Every second lane, from lane k. */
#define UNZIP(i, lanes, k) (2 * (i) + (k))

#endif
