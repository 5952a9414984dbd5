/* Holds the tables of docs/c-api.md to the op list. */
#include "support/element.h"
#include "support/operations.h"
#include "support/runner.h"

#include <stdio.h>
#include <string.h>

/* The second cell of the row whose first cell names the op, or null. */
static const char *dtypes_cell(char *row, const operation *op) {
  char name[64];
  snprintf(name, sizeof name, "`LW_%s`", op->name);
  const char *first = row[0] == '|' ? strtok(row, "|") : NULL;
  return first && strstr(first, name) ? strtok(NULL, "|") : NULL;
}

static void check_row(const operation *op, const char *cell) {
  FOR_EACH_DTYPE(dtype) {
    const bool listed = strstr(cell, "all") || strstr(cell, dtype_name(dtype)) ||
                        strstr(cell, is_float(dtype) ? "floats" : "integers");
    if (listed != accepts(op, dtype)) {
      fail("the manual is wrong about %s for %s", dtype_name(dtype), op->name);
    }
  }
}

TEST(the_manual_lists_each_op_with_its_dtypes) {
  FOR_EACH_OPERATION(op) {
    FILE *manual = fopen(TEST_MANUAL, "r");
    CHECK(manual);
    char row[1024];
    const char *cell = NULL;
    while (!cell && fgets(row, sizeof row, manual)) {
      cell = dtypes_cell(row, op);
    }
    CHECK(fclose(manual) == 0);
    if (cell) {
      check_row(op, cell);
    } else if (op->code) {
      fail("the manual has no row for %s", op->name);
    }
  }
}
