#ifndef LW_SOFT_FMA_H
#define LW_SOFT_FMA_H

/* a * b + c with one rounding, for CPUs that have no instruction for it. */
double lw__soft_fma(double a, double b, double c);

#endif
