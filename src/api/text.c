#include "api/text.h"

void lw__write_part(text *to, const char *words, size_t length) {
  const size_t kept = MIN(length, (size_t)(to->last - to->next));
  memcpy(to->next, words, kept);
  to->next += kept;
  *to->next = '\0';
  if (kept < length) {
    memset(to->last - 3, '.', 3);
  }
}

void lw__write(text *to, const char *words) { lw__write_part(to, words, strlen(words)); }

/* Pads with zeros to `least` digits. */
static void write_digits(text *to, uint64_t value, int least) {
  char digits[20];
  char *const end = digits + sizeof digits;
  char *first = end;
  for (; value || end - first < least; value /= 10) {
    *--first = (char)('0' + value % 10);
  }
  lw__write_part(to, first, (size_t)(end - first));
}

void lw__write_integer(text *to, int64_t value) {
  lw__write(to, value < 0 ? "-" : "");
  write_digits(to, value < 0 ? -(uint64_t)value : (uint64_t)value, 1);
}

void lw__write_size(text *to, size_t value) { write_digits(to, value, 1); }

static uint64_t power_of_ten(int exponent) {
  uint64_t power = 1;
  while (exponent-- > 0) {
    power *= 10;
  }
  return power;
}

/* Writes `value` with its last `places` digits after the point, less the zeros that end them. */
static void write_decimal(text *to, uint64_t value, int places) {
  for (; places > 0 && value % 10 == 0; places--) {
    value /= 10;
  }
  write_digits(to, value / power_of_ten(places), 1);
  if (places > 0) {
    lw__write(to, ".");
    write_digits(to, value % power_of_ten(places), places);
  }
}

void lw__write_real(text *to, double value, int digits) {
  lw__write(to, value < 0 ? "-" : "");
  value = __builtin_fabs(value);
  if (!(value > 0 && __builtin_isfinite(value))) {
    lw__write(to, value == 0 ? "0" : value > 0 ? "INFINITY" : "NAN");
    return;
  }
  int exponent = 0;
  for (; value >= 10; exponent++) {
    value /= 10;
  }
  for (; value < 1; exponent--) {
    value *= 10;
  }
  const uint64_t halves = (uint64_t)(2 * value * (double)power_of_ten(digits - 1));
  uint64_t significand = (halves + 1) / 2;
  if (significand == power_of_ten(digits)) {
    significand /= 10;
    exponent++;
  }
  const bool is_plain = exponent >= -4 && exponent < digits;
  write_decimal(to, significand, digits - 1 - (is_plain ? exponent : 0));
  if (!is_plain) {
    lw__write(to, "e");
    lw__write_integer(to, exponent);
  }
}

void lw__write_op(text *to, lw_op op) {
  const char *name = lw_op_name(op);
  if (!name) {
    lw__write(to, "op ");
    lw__write_integer(to, (int)op);
    return;
  }
  lw__write(to, "LW_");
  for (; *name; name++) {
    const char capital = (char)(*name >= 'a' ? *name - 'a' + 'A' : *name);
    lw__write_part(to, &capital, 1);
  }
}

void lw__write_dtype(text *to, lw_dtype dtype) {
  if (!is_dtype(dtype)) {
    lw__write(to, "dtype ");
    lw__write_integer(to, (int)dtype);
    return;
  }
  lw__write(to, is_float(dtype) ? "LW_F" : is_signed(dtype) ? "LW_I" : "LW_U");
  lw__write_integer(to, 8 * (int64_t)size_of(dtype));
}

void lw__write_dtypes(text *to, unsigned dtypes) {
  if (dtypes == TYPES_INTEGER) {
    lw__write(to, "of an integer dtype");
    return;
  }
  while (dtypes) {
    lw__write_dtype(to, (lw_dtype)__builtin_ctz(dtypes));
    dtypes &= dtypes - 1;
    lw__write(to, !dtypes ? "" : dtypes & (dtypes - 1) ? ", " : " or ");
  }
}

void lw__write_list(text *to, const int64_t *values, int count) {
  lw__write(to, "[");
  for (int at = 0; at < count; at++) {
    lw__write(to, at ? ", " : "");
    lw__write_integer(to, values[at]);
  }
  lw__write(to, "]");
}

void lw__write_axes(text *to, lw_axes axes) {
  if (axes == 0 || axes == LW_ALL_AXES) {
    lw__write(to, axes ? "LW_ALL_AXES" : "0 (no axis, unlike LW_AXIS(0))");
    return;
  }
  while (axes) {
    lw__write(to, "LW_AXIS(");
    lw__write_integer(to, __builtin_ctz(axes));
    axes &= axes - 1;
    lw__write(to, axes ? ") | " : ")");
  }
}

void lw__write_tensor(text *to, const lw_tensor *tensor) {
  lw__write_dtype(to, tensor->dtype);
  if (tensor->rank >= 0 && tensor->rank <= LW_MAX_RANK) {
    lw__write(to, " ");
    lw__write_list(to, tensor->shape, tensor->rank);
  } else {
    lw__write(to, ", rank ");
    lw__write_integer(to, tensor->rank);
  }
  if (tensor->scale != 0 || tensor->zero_point != 0) {
    lw__write(to, ", scale ");
    lw__write_real(to, tensor->scale, 7);
    lw__write(to, ", zero point ");
    lw__write_integer(to, tensor->zero_point);
  }
}

/* Signed integers come back with their sign extended. */
static uint64_t integer_at(const lw_tensor *tensor, int64_t offset) {
  const void *data = tensor->data;
  switch (tensor->dtype) {
  case LW_I8:
    return (uint64_t)((const int8_t *)data)[offset];
  case LW_U8:
    return ((const uint8_t *)data)[offset];
  case LW_I16:
    return (uint64_t)((const int16_t *)data)[offset];
  case LW_U16:
    return ((const uint16_t *)data)[offset];
  case LW_I32:
    return (uint64_t)((const int32_t *)data)[offset];
  case LW_U32:
    return ((const uint32_t *)data)[offset];
  default:
    return ((const uint64_t *)data)[offset];
  }
}

void lw__write_element(text *to, const lw_tensor *tensor, int64_t position) {
  int64_t index[LW_MAX_RANK] = {0};
  int64_t offset = 0;
  for (int axis = tensor->rank - 1; axis >= 0; axis--) {
    index[axis] = position % tensor->shape[axis];
    position /= tensor->shape[axis];
    offset += index[axis] * tensor->stride[axis];
  }
  const uint64_t value = integer_at(tensor, offset);
  if (is_signed(tensor->dtype)) {
    lw__write_integer(to, (int64_t)value);
  } else {
    write_digits(to, value, 1);
  }
  if (tensor->rank > 0) {
    lw__write(to, " at ");
    lw__write_list(to, index, tensor->rank);
  }
}
