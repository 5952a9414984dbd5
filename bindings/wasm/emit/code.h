/* Writes the body of one WebAssembly function, and wraps it in a module. An instance emits one
 * function at a time, so the state is in code.c. */
#ifndef LW_EMIT_CODE_H
#define LW_EMIT_CODE_H

#include "pool.h"

enum { VECTOR = 16 };

typedef enum opcode {
  OP_LOOP = 0x03,
  OP_IF = 0x04,
  OP_END = 0x0b,
  OP_BR_IF = 0x0d,
  OP_LOCAL_GET = 0x20,
  OP_LOCAL_SET = 0x21,
  OP_LOCAL_TEE = 0x22,
  OP_I32_LOAD = 0x28,
  OP_I32_CONST = 0x41,
  OP_I32_GE_U = 0x4f,
  OP_I32_ADD = 0x6a,
  OP_I32_SUB = 0x6b,
  OP_I32_MUL = 0x6c,
  OP_I32_OR = 0x72,
  OP_I32_SHR_U = 0x76,
} opcode;

/* Those that follow the SIMD prefix. Where a name has a width, the next wider follows it. */
typedef enum simd_opcode {
  V_LOAD = 0x00,
  V_LOAD8_EXTEND = 0x01, /* Signed, then unsigned, for each width. */
  V_LOAD8_SPLAT = 0x07,
  V_STORE = 0x0b,
  V_CONST = 0x0c,
  V_SHUFFLE = 0x0d,
  V_SWIZZLE = 0x0e,
  V_I32_SPLAT = 0x11,
  V_I32_EXTRACT = 0x1b,
  V_AND = 0x4e,
  V_OR = 0x50,
  V_XOR = 0x51,
  V_ANY_TRUE = 0x53,
  V_LOAD8_LANE = 0x54,
  V_STORE8_LANE = 0x58,
  V_LOAD32_ZERO = 0x5c,
  V_I32_TO_F32 = 0xfa,
} simd_opcode;

/* The function's parameters are its first locals. Integers follow them, and then vectors. */
typedef unsigned local;
enum { LOCAL_ROWS, LOCAL_COUNT, LOCAL_SLOTS, PARAMETER_COUNT };

void lw__begin_code(pool memory, size_t integer_locals);
/* Returns the module's bytes, or an exhausted pool if there was no room. */
pool lw__finish_code(void);

void lw__put(unsigned byte);
void lw__put_op(opcode op, unsigned immediate);
void lw__put_integer(int32_t value);
void lw__put_simd(unsigned op);
/* Starts a loop or an `if`, with no result. */
void lw__put_block(opcode op);
void lw__get(local which);
/* Pushes the pointer in a slot. */
void lw__get_slot(size_t slot);
/* Pops a vector into a new local. */
local lw__keep(void);

/* Pushes a pointer for an access `offset` bytes from it, which lw__put_access then finishes. */
void lw__put_address(local pointer, int32_t offset);
void lw__put_access(unsigned op, int32_t offset);

/* Pushes a constant, from a local that is set before the loop. */
void lw__get_constant(const uint8_t bytes[VECTOR]);
void lw__get_repeated(uint64_t element, size_t size);

#endif
