/* Includes the header that TEMPLATE names, once for each element type. */
#define T f32
#include TEMPLATE
#undef T
#define T f64
#include TEMPLATE
#undef T
#include "primitives/each_integer.h"
