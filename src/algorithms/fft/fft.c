#include "algorithms/job/grid.h"
