/* Includes the header that TEMPLATE names, once for each integer type. Wide types come first,
 * because narrow ones build on them. */
#define T u64
#include TEMPLATE
#undef T
#define T i64
#include TEMPLATE
#undef T
#define T u32
#include TEMPLATE
#undef T
#define T i32
#include TEMPLATE
#undef T
#define T u16
#include TEMPLATE
#undef T
#define T i16
#include TEMPLATE
#undef T
#define T u8
#include TEMPLATE
#undef T
#define T i8
#include TEMPLATE
#undef T
#undef TEMPLATE
