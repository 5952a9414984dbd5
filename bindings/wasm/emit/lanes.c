#include "emit/lanes.h"

size_t lw__strip;

/* Where a byte of a new vector comes from: VECTOR times a local, plus an index; or one of these. */
typedef int32_t byte_source;
enum { ANY_BYTE = -1, ZERO_BYTE = -2, WORD = 4 };

static unsigned log2_of(size_t size) { return (unsigned)__builtin_ctz((unsigned)size); }

lanes lw__keep_lanes(size_t size, size_t pitch) {
  return (lanes){.vector = lw__keep(), .size = (uint8_t)size, .pitch = (uint8_t)pitch};
}

static void fill_sources(byte_source sources[VECTOR], byte_source each) {
  for (size_t at = 0; at < VECTOR; at++) {
    sources[at] = each;
  }
}

/* Pushes words 0 and 1 from one vector and 2 and 3 from another, which is one x86 instruction. */
static void shuffle_words(const byte_source words[4]) {
  lw__get((local)words[0] / VECTOR);
  lw__get((local)words[2] / VECTOR);
  lw__put_simd(V_SHUFFLE);
  for (size_t at = 0; at < VECTOR; at++) {
    lw__put((unsigned)words[at / WORD] % VECTOR + at % WORD + (at < VECTOR / 2 ? 0 : VECTOR));
  }
}

/* Brings two words into one vector. It takes each one's neighbour too, so that the channels of a
 * group make equal shuffles, which the engine then shares. */
static void bring_together(byte_source pair[2]) {
  if (pair[0] / VECTOR != pair[1] / VECTOR) {
    const byte_source low = pair[0] & ~(2 * WORD - 1);
    const byte_source high = pair[1] & ~(2 * WORD - 1);
    shuffle_words((const byte_source[]){low, low + WORD, high, high + WORD});
    const byte_source both = (byte_source)lw__keep() * VECTOR;
    pair[0] += both - low;
    pair[1] += both - high + 2 * WORD;
  }
}

/* False, with nothing pushed, unless the bytes move as whole words. */
static bool gather_words(const byte_source sources[VECTOR]) {
  byte_source words[4];
  for (size_t at = 0; at < VECTOR; at++) {
    const byte_source first = sources[at / WORD * WORD];
    const bool is_whole =
        first >= 0 && first % WORD == 0 && sources[at] == first + (byte_source)(at % WORD);
    if (!is_whole && (sources[at] != ANY_BYTE || first != ANY_BYTE || at < WORD)) {
      return false;
    }
    words[at / WORD] = is_whole ? first : words[at / WORD - 1];
  }
  bring_together(words);
  bring_together(words + 2);
  shuffle_words(words);
  return true;
}

/* A swizzle gives 0 for an index out of range, so one for each source vector can be ORed. */
static void gather_bytes(byte_source sources[VECTOR]) {
  bool is_first = true;
  for (size_t next = 0; next < VECTOR; next++) {
    if (sources[next] < 0) {
      continue;
    }
    const byte_source vector = sources[next] / VECTOR;
    uint8_t indices[VECTOR];
    for (size_t at = 0; at < VECTOR; at++) {
      const bool is_here = sources[at] >= 0 && sources[at] / VECTOR == vector;
      indices[at] = is_here ? (uint8_t)(sources[at] % VECTOR) : 128;
      sources[at] = is_here ? ANY_BYTE : sources[at];
    }
    lw__get((local)vector);
    lw__get_constant(indices);
    lw__put_simd(V_SWIZZLE);
    if (!is_first) {
      lw__put_simd(V_OR);
    }
    is_first = false;
  }
}

static void gather(byte_source sources[VECTOR]) {
  bool is_in_place = sources[0] >= 0 && sources[0] % VECTOR == 0;
  for (size_t at = 0; at < VECTOR; at++) {
    is_in_place &= sources[at] == ANY_BYTE || sources[at] == sources[0] + (byte_source)at;
  }
  if (is_in_place) {
    lw__get((local)sources[0] / VECTOR);
  } else if (!gather_words(sources)) {
    gather_bytes(sources);
  }
}

/* `bytes` is a power of two, up to a vector. */
static void push_loaded(local pointer, int32_t offset, size_t bytes) {
  lw__put_address(pointer, offset);
  lw__put_access(bytes == VECTOR ? V_LOAD
                 : bytes >= WORD ? V_LOAD32_ZERO + log2_of(bytes / WORD)
                                 : V_LOAD8_SPLAT + log2_of(bytes),
                 offset);
}

static int32_t element_at(lanes x, size_t index) {
  return x.memory.start + (int32_t)index * x.memory.step + x.offset;
}

static size_t distance_of(records memory) {
  return (size_t)(memory.step < 0 ? -memory.step : memory.step);
}

/* Whether a load that needs no shuffle after it is the best way to the elements. */
static bool loads_packed(lanes x) {
  return lw__strip == 1 || x.memory.step == 0 || x.memory.step == x.size ||
         distance_of(x.memory) + x.size > VECTOR;
}

static void load_packed(lanes x) {
  const local pointer = x.memory.pointer;
  if (x.memory.step == x.size) {
    push_loaded(pointer, element_at(x, 0), lw__strip * x.size);
    return;
  }
  /* Each load of a lane takes its address from under the vector. */
  const size_t count = x.memory.step ? lw__strip : 1;
  for (size_t index = count; index-- > 0;) {
    lw__put_address(pointer, element_at(x, index));
  }
  lw__put_access(V_LOAD8_SPLAT + log2_of(x.size), element_at(x, 0));
  for (size_t index = 1; index < count; index++) {
    lw__put_access(V_LOAD8_LANE + log2_of(x.size), element_at(x, index));
    lw__put(index);
  }
}

/* Finds each element's first byte. For those in memory it loads the fewest vectors that cover them,
 * and none reaches outside the strip's records. */
static void locate(lanes x, byte_source firsts[VECTOR]) {
  if (x.pitch) {
    for (size_t index = 0; index < lw__strip; index++) {
      firsts[index] = (byte_source)(x.vector * VECTOR + index * x.pitch);
    }
    return;
  }
  const size_t span = (lw__strip - 1) * distance_of(x.memory) + x.memory.bytes;
  const size_t width = (size_t)1 << (31 - __builtin_clz((unsigned)MIN(span, VECTOR)));
  const size_t highest = x.memory.step < 0 ? 0 : lw__strip - 1;
  const int32_t end = element_at(x, highest) - x.offset + x.memory.bytes;
  int32_t loaded = 0;
  local vector = 0;
  for (size_t done = 0; done < lw__strip; done++) {
    const size_t index = highest ? done : lw__strip - 1 - done;
    const int32_t at = element_at(x, index);
    if (!done || at + x.size > loaded + (int32_t)width) {
      loaded = MIN(at, end - (int32_t)width);
      push_loaded(x.memory.pointer, loaded, width);
      vector = lw__keep();
    }
    firsts[index] = (byte_source)(vector * VECTOR) + at - loaded;
  }
}

/* Pushes lanes of `pitch` bytes, in each of which an element starts at `start`. */
static void spread(lanes x, size_t pitch, size_t start, byte_source filler) {
  byte_source firsts[VECTOR];
  byte_source sources[VECTOR];
  locate(x, firsts);
  for (size_t at = 0; at < VECTOR; at++) {
    const size_t within = at % pitch - start;
    sources[at] = at / pitch >= lw__strip ? ANY_BYTE
                  : within < x.size       ? firsts[at / pitch] + (byte_source)within
                                          : filler;
  }
  gather(sources);
}

lanes lw__in_register(lanes x) {
  if (x.whole_bits) {
    x.whole_bits = 0;
    lw__push_widened(x, sizeof(float), x.is_signed);
    lw__put_simd(V_I32_TO_F32);
    return lw__keep_lanes(sizeof(float), sizeof(float));
  }
  if (x.is_mask) {
    lw__get(x.vector);
    lw__get_repeated(1, x.pitch);
    lw__put_simd(V_AND);
    return lw__keep_lanes(1, x.pitch);
  }
  if (x.pitch) {
    return x;
  }
  lw__push_packed(x);
  return lw__keep_lanes(x.size, x.size);
}

static lanes as_numbers(lanes x) { return x.is_mask || x.whole_bits ? lw__in_register(x) : x; }

void lw__push_packed(lanes x) {
  x = as_numbers(x);
  if (!x.pitch && loads_packed(x)) {
    load_packed(x);
  } else {
    spread(x, x.size, 0, ANY_BYTE);
  }
}

void lw__push_widened(lanes x, size_t size, bool extends_sign) {
  /* By log2 of the wider size. The unsigned extension is two opcodes after the signed. */
  static const uint8_t extend_low[] = {0, 0x87, 0xa7, 0xc7};
  static const uint8_t shift_right_signed[] = {0, 0x8c, 0xac, 0xcc};
  x = as_numbers(x);
  size_t done = x.size;
  if (done < size && (x.pitch ? x.pitch != done : !loads_packed(x))) {
    spread(x, size, extends_sign ? size - done : 0, extends_sign ? ANY_BYTE : ZERO_BYTE);
    if (extends_sign) {
      lw__put_integer((int32_t)(8 * (size - done)));
      lw__put_simd(shift_right_signed[log2_of(size)]);
    }
    return;
  }
  if (done < size && !x.pitch && x.memory.step == x.size && lw__strip * done == VECTOR / 2) {
    lw__put_address(x.memory.pointer, element_at(x, 0));
    lw__put_access(V_LOAD8_EXTEND + 2 * log2_of(done) + !extends_sign, element_at(x, 0));
    return;
  }
  lw__push_packed(x);
  for (; done < size; done *= 2) {
    lw__put_simd(extend_low[log2_of(2 * done)] + (extends_sign ? 0 : 2));
  }
}

void lw__push_mask(lanes x, size_t size) {
  static const uint8_t not_equal[] = {0x24, 0x2e, 0x38, 0xd7};
  if (!x.is_mask) {
    lw__push_widened(x, size, false);
    lw__get_repeated(0, size);
    lw__put_simd(not_equal[log2_of(size)]);
    return;
  }
  byte_source sources[VECTOR];
  fill_sources(sources, ANY_BYTE);
  for (size_t at = 0; at < lw__strip * size; at++) {
    sources[at] = (byte_source)(x.vector * VECTOR + at / size * x.pitch + at % size % x.pitch);
  }
  gather(sources);
}

/* Stores the `bytes` of a vector from `from` on, which is a multiple of them. */
static void store_part(records to, int32_t offset, local vector, size_t from, size_t bytes) {
  lw__put_address(to.pointer, offset);
  lw__get(vector);
  lw__put_access(bytes == VECTOR ? V_STORE : V_STORE8_LANE + log2_of(bytes), offset);
  if (bytes < VECTOR) {
    lw__put(from / bytes);
  }
}

/* For records with no gaps between them. */
static void store_joined(records to, const lanes channels[], size_t total) {
  const size_t size = channels[0].size;
  const int32_t lowest = to.start + MIN((int32_t)(lw__strip - 1) * to.step, 0);
  for (size_t done = 0; done < total; done += VECTOR) {
    const size_t bytes = MIN(total - done, VECTOR);
    byte_source sources[VECTOR];
    fill_sources(sources, ANY_BYTE);
    for (size_t at = 0; at < bytes; at++) {
      const size_t record = (done + at) / to.bytes;
      const lanes *x = &channels[(done + at) % to.bytes / size];
      const size_t index = to.step < 0 ? lw__strip - 1 - record : record;
      sources[at] = (byte_source)(x->vector * VECTOR + index * x->pitch + at % size);
    }
    gather(sources);
    const local joined = lw__keep();
    for (size_t from = 0, part = VECTOR; part; part /= 2) {
      if (bytes & part) {
        store_part(to, lowest + (int32_t)(done + from), joined, from, part);
        from += part;
      }
    }
  }
}

void lw__store_channels(records to, const lanes channels[], size_t count) {
  if (lw__strip > 1 && distance_of(to) == to.bytes) {
    store_joined(to, channels, lw__strip * to.bytes);
    return;
  }
  for (size_t index = 0; index < lw__strip; index++) {
    for (size_t channel = 0; channel < count; channel++) {
      const lanes *x = &channels[channel];
      const int32_t offset = to.start + (int32_t)index * to.step + (int32_t)(channel * x->size);
      store_part(to, offset, x->vector, index * x->pitch, x->size);
    }
  }
}
