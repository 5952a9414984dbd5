#include "algorithms/job/kernels.h"
