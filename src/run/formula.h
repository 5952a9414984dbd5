#ifndef LW_RUN_FORMULA_H
#define LW_RUN_FORMULA_H

#include "run/pass.h"

/* Runs a formula's kernel on rows of any length. It may change the box. */
void lw__run_formula_box(const backend *table, const step *s, formula_box *b);

/* Runs a formula's step on a block of `count` elements. */
void lw__run_formula(const pass_run *run, const step *s, const box *at, size_t count);

#endif
