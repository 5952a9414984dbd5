/* The first include of each `*_kernels.c`, which the build compiles once for each ISA. */
#ifndef LW_JOB_KERNELS_H
#define LW_JOB_KERNELS_H

#include LW_PRIMITIVES

#include "primitives/portable.h"

/* Defines this ISA's table, which DECLARE_KERNELS has declared, from an initialiser's fields. */
#define DEFINE_KERNELS(type, ...)                                                                  \
  const type *PASTE(lw__##type##_, ISA)(void) {                                                    \
    static const type table = {__VA_ARGS__};                                                       \
    return &table;                                                                                 \
  }

#endif
