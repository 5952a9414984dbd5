/* The checks of lw_options that several functions share. */
#ifndef LW_OPTIONS_H
#define LW_OPTIONS_H

#include "lanewise.h"

/* What a null pointer stands for. */
extern const lw_options lw__default_options;

bool lw__has_valid_reserve(const lw_options *options);
/* Options with no threads pass. */
lw_status lw__check_threads(const lw_options *options);
/* For a result of this dtype. */
lw_status lw__check_activation(lw_dtype dtype, const lw_options *options);

#endif
