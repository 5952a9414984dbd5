#ifndef LW_RUN_FORMULA_H
#define LW_RUN_FORMULA_H

#include "run/pass.h"

/* Runs a formula's step on a block of `count` elements. */
void lw__run_formula(const pass_run *run, const step *s, const box *at, size_t count);

#endif
