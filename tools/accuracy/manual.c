/* The tables of docs/accuracy.md, which are the only list of the bounds and figures. */
#include "accuracy.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_CELLS = 256, MOST_COLUMNS = 8 };

typedef struct cell {
  const char *row, *column, *text;
  bool is_used;
} cell;

static cell cells[MOST_CELLS];
static size_t cell_count;

static _Noreturn void give_up(const char *problem, const char *row, const char *column) {
  fprintf(stderr, "%s %s: row \"%s\", column \"%s\"\n", MANUAL, problem, row, column);
  exit(EXIT_FAILURE);
}

static size_t split_row(char *line, const char *texts[MOST_COLUMNS]) {
  size_t count = 0;
  for (char *text = strtok(line, "|"); text && count < MOST_COLUMNS; text = strtok(NULL, "|")) {
    for (size_t end = strlen(text); end > 0 && text[end - 1] == ' '; end--) {
      text[end - 1] = '\0';
    }
    texts[count++] = text + strspn(text, " ");
  }
  return count;
}

void read_manual(void) {
  static char page[1 << 16];
  FILE *file = fopen(MANUAL, "r");
  if (!file) {
    perror(MANUAL);
    exit(EXIT_FAILURE);
  }
  page[fread(page, 1, sizeof page - 1, file)] = '\0';
  fclose(file);

  const char *headings[MOST_COLUMNS] = {NULL};
  size_t row = 0;
  for (char *line = page, *end; (end = strchr(line, '\n')); line = end + 1) {
    *end = '\0';
    row = *line == '|' ? row + 1 : 0;
    const char *texts[MOST_COLUMNS];
    const size_t count = row ? split_row(line, row == 1 ? headings : texts) : 0;
    for (size_t at = 1; row > 2 && at < count; at++) {
      if (cell_count == MOST_CELLS || !headings[at]) {
        give_up("has too many cells", texts[0], texts[at]);
      }
      cells[cell_count++] = (cell){texts[0], headings[at], texts[at], false};
    }
  }
}

/* The row is the one whose first cell contains these words. */
static const char *look_up(const char *row, const char *column) {
  for (cell *at = cells; at < cells + cell_count; at++) {
    if (strstr(at->row, row) && strcmp(at->column, column) == 0) {
      at->is_used = true;
      return at->text;
    }
  }
  give_up("lacks a cell", row, column);
}

static double read_number(const char **text, const char *row, const char *column) {
  char *end;
  const double number = strtod(*text, &end);
  if (end == *text) {
    give_up("lacks a number", row, column);
  }
  *text = end + strspn(end, " +/");
  return number;
}

bound stated_bound(const char *row) {
  const char *text = look_up(row, "Bound");
  bound stated = {.constant = read_number(&text, row, "Bound")};
  if (strstr(text, "log2 n")) {
    stated.per_doubling = read_number(&text, row, "Bound");
  }
  stated.may_be_absolute = strstr(text, "†");
  return stated;
}

bool check_figures(const settings *chosen, const char *row, const char *column,
                   const double errors[2]) {
  const char *text = look_up(row, column);
  bool is_true = true;
  for (int at = 0; at < 2; at++) {
    is_true &= errors[at] <= read_number(&text, row, column);
  }
  const bool passes = is_true || chosen->seed != USUAL_SEED;
  printf("%-40s %-14s %.2f / %.2f%s%s\n", row, column, ceil(errors[0] * 100) / 100,
         ceil(errors[1] * 100) / 100, is_true ? "" : "  is worse than the manual says",
         passes ? "" : "  FAILED");
  return passes;
}

bool check_manual_is_covered(void) {
  bool passes = true;
  for (const cell *at = cells; at < cells + cell_count; at++) {
    if (!at->is_used) {
      printf("Nothing measures \"%s\" of %s  FAILED\n", at->column, at->row);
      passes = false;
    }
  }
  return passes;
}
