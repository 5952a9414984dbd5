/* The first include of each `*_kernels.c`, which the build compiles once for each ISA. It
 * defines LW_PRIMITIVES as that ISA's header, and LW_HAS_ISA as its macro in target.h. */
#ifndef LW_JOB_KERNELS_H
#define LW_JOB_KERNELS_H

#include "target.h"

#ifndef LW_HAS_ISA
#error "This file is compiled once for each ISA. Build Lanewise with CMake."
#elif LW_HAS_ISA
#include LW_PRIMITIVES

#include "primitives/portable.h"
#endif

/* Defines this ISA's table, which DECLARE_KERNELS has declared, from an initialiser's fields. */
#define DEFINE_KERNELS(type, ...)                                                                  \
  const type *PASTE(lw__##type##_, ISA)(void) {                                                    \
    static const type table = {__VA_ARGS__};                                                       \
    return &table;                                                                                 \
  }

#endif
