#include "emit/code.h"

enum {
  MOST_CONSTANTS = 64,
  /* Room before the body for all that is written after it but goes before it. */
  PROLOGUE_BYTES = 64 + MOST_CONSTANTS * 32,
  SIMD_PREFIX = 0xfd,
  TYPE_I32 = 0x7f,
  TYPE_V128 = 0x7b,
  NO_RESULT = 0x40,
};

static struct {
  pool out;
  char *start;
  size_t integer_locals;
  local first_constant, next_local;
  size_t constant_count;
  uint8_t constants[MOST_CONSTANTS][VECTOR];
} code;

void lw__begin_code(pool memory, size_t integer_locals) {
  code.out = memory;
  code.start = take(&code.out, PROLOGUE_BYTES, 1);
  code.integer_locals = integer_locals;
  code.first_constant = PARAMETER_COUNT + integer_locals;
  code.next_local = code.first_constant + MOST_CONSTANTS;
  code.constant_count = 0;
}

void lw__put(unsigned byte) {
  char *at = take(&code.out, 1, 1);
  if (at) {
    *at = (char)byte;
  }
}

static void put_bytes(const uint8_t *bytes, size_t count) {
  for (size_t at = 0; at < count; at++) {
    lw__put(bytes[at]);
  }
}

/* LEB128, in the fewest bytes. A longer form is valid too, but JavaScriptCore's interpreter takes
 * an opcode's padding for the next instruction. */
static void put_leb128(int32_t value, int32_t most_in_last_byte) {
  for (; value < -64 || value > most_in_last_byte; value >>= 7) {
    lw__put((value & 127) | 128);
  }
  lw__put(value & 127);
}

static void put_number(int32_t value) { put_leb128(value, 127); }

void lw__put_op(opcode op, unsigned immediate) {
  lw__put(op);
  put_number((int32_t)immediate);
}

void lw__put_integer(int32_t value) {
  lw__put(OP_I32_CONST);
  put_leb128(value, 63); /* Bit 6 is the sign. */
}

void lw__put_simd(unsigned op) { lw__put_op((opcode)SIMD_PREFIX, op); }
void lw__get(local which) { lw__put_op(OP_LOCAL_GET, which); }

void lw__put_block(opcode op) {
  lw__put(op);
  lw__put(NO_RESULT);
}

void lw__get_slot(size_t slot) {
  lw__get(LOCAL_SLOTS);
  lw__put_op(OP_I32_LOAD, 0); /* It promises no alignment. */
  put_number((int32_t)(slot * sizeof(char *)));
}

local lw__keep(void) {
  lw__put_op(OP_LOCAL_SET, code.next_local);
  return code.next_local++;
}

/* An access's own offset can't be negative. */
void lw__put_address(local pointer, int32_t offset) {
  lw__get(pointer);
  if (offset < 0) {
    lw__put_integer(offset);
    lw__put(OP_I32_ADD);
  }
}

void lw__put_access(unsigned op, int32_t offset) {
  lw__put_simd(op);
  lw__put(0); /* It promises no alignment. */
  put_number(MAX(offset, 0));
}

static void put_literal(const uint8_t bytes[VECTOR]) {
  lw__put_simd(V_CONST);
  put_bytes(bytes, VECTOR);
}

void lw__get_constant(const uint8_t bytes[VECTOR]) {
  size_t index = 0;
  while (index < code.constant_count && memcmp(code.constants[index], bytes, VECTOR) != 0) {
    index++;
  }
  if (index == MOST_CONSTANTS) {
    put_literal(bytes);
    return;
  }
  memcpy(code.constants[index], bytes, VECTOR);
  code.constant_count = MAX(code.constant_count, index + 1);
  lw__get(code.first_constant + index);
}

void lw__get_repeated(uint64_t element, size_t size) {
  const uint64_t half = repeated(&element, size);
  lw__get_constant((const uint8_t *)(const uint64_t[]){half, half});
}

/* V8 builds a literal again at each use. Mixed with a zero that it can't see through, the literal
 * stays in a register. */
static void put_constants(void) {
  for (size_t index = 0; index < code.constant_count; index++) {
    put_literal(code.constants[index]);
    lw__get(LOCAL_ROWS);
    lw__put_integer(31);
    lw__put(OP_I32_SHR_U);
    lw__put_simd(V_I32_SPLAT);
    lw__put_simd(V_XOR);
    lw__put_op(OP_LOCAL_SET, code.first_constant + index);
  }
}

/* Writes a size in three bytes, which LEB128 allows for any under 2^21. */
static void patch_size(char *at, const char *end) {
  const size_t size = (size_t)(end - at) - 3;
  at[0] = (char)(size | 128);
  at[1] = (char)(size >> 7 | 128);
  at[2] = (char)(size >> 14);
}

pool lw__finish_code(void) {
  // clang-format off
  static const uint8_t head[] = {
      0, 'a', 's', 'm', 1, 0, 0, 0,
      1, 7, 1, 0x60, 3, TYPE_I32, TYPE_I32, TYPE_I32, 0,                    /* The type. */
      2, 15, 1, 3, 'e', 'n', 'v', 6, 'm', 'e', 'm', 'o', 'r', 'y', 2, 0, 0, /* The import. */
      3, 2, 1, 0,                                                           /* The function. */
      7, 8, 1, 4, 'l', 'o', 'o', 'p', 0, 0,                                 /* Its export. */
      10, 0, 0, 0, 1, 0, 0, 0, /* The code section and its one body, with room for their sizes. */
      2,                       /* The kinds of local. */
  };
  // clang-format on
  enum { SECTION_SIZE = sizeof head - 8, BODY_SIZE = sizeof head - 4 };
  lw__put(OP_END);
  if (code.out.exhausted) {
    return code.out;
  }
  const char *body = code.start + PROLOGUE_BYTES;
  const size_t body_bytes = (size_t)(code.out.next - body);
  code.out.next = code.start;
  put_bytes(head, sizeof head);
  put_number((int32_t)code.integer_locals);
  lw__put(TYPE_I32);
  put_number((int32_t)(code.next_local - code.first_constant));
  lw__put(TYPE_V128);
  put_constants();
  put_bytes((const uint8_t *)body, body_bytes);
  patch_size(code.start + SECTION_SIZE, code.out.next);
  patch_size(code.start + BODY_SIZE, code.out.next);
  return (pool){code.start, code.out.next, false};
}
