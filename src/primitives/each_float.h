/* Includes the header that TEMPLATE names, once for each float type. */
#define T f32
#include TEMPLATE
#undef T
#define T f64
#include TEMPLATE
#undef T
#undef TEMPLATE
