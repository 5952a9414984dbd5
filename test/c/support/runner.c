/* Usage: lanewise_tests [--seed=N] [--effort=PERCENT] [SUITE or TEST]... */
#include "support/runner.h"

#include "support/random.h"

#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static test *first_test;
static const test *running;
static char **arguments;
static uint64_t seed;
static uint64_t effort;

/* A suite's tests run in the order that they are written, though MinGW registers them backward. */
void register_test(test *entry) {
  test **link = &first_test;
  while (*link && (strcmp((*link)->file, entry->file) != 0 || (*link)->line < entry->line)) {
    link = &(*link)->next;
  }
  entry->next = *link;
  *link = entry;
}

const char *setting(const char *name, const char *fallback) {
  const size_t length = strlen(name);
  for (char **argument = arguments; *argument; argument++) {
    if (strncmp(*argument, name, length) == 0 && (*argument)[length] == '=') {
      return *argument + length + 1;
    }
  }
  return fallback;
}

size_t scaled_by_effort(size_t cases) { return (size_t)((cases * effort + 99) / 100); }

bool within_effort(void) { return random_below(100) < effort; }

static void print_rerun_arguments(void) {
  fprintf(stderr, "  to repeat: --seed=%" PRIu64 " --effort=%" PRIu64 " %s\n", seed, effort,
          running->name);
}

static bool is_selected(const test *entry, const char *name) {
  if (!name) {
    return !entry->opt_in;
  }
  char file[128];
  snprintf(file, sizeof file, "/%s_test.c", name);
  return strcmp(entry->name, name) == 0 || (!entry->opt_in && strstr(entry->file, file));
}

static void run_selected(const char *name) {
  size_t count = 0;
  for (running = first_test; running; running = running->next) {
    if (is_selected(running, name)) {
      describe_test = print_rerun_arguments;
      seed_random(seed);
      running->run();
      describe_test = NULL;
      fprintf(stderr, "ok %s\n", running->name);
      count++;
    }
  }
  if (count == 0) {
    fail("there is no suite or test named %s", name ? name : "at all");
  }
}

int main(int argc, char **argv) {
  arguments = argv + 1;
  seed = strtoull(setting("--seed", "1"), NULL, 0);
  effort = strtoull(setting("--effort", "100"), NULL, 0);
  CHECK(effort > 0);

  bool named = false;
  for (int at = 1; at < argc; at++) {
    if (argv[at][0] != '-') {
      run_selected(argv[at]);
      named = true;
    }
  }
  if (!named) {
    run_selected(NULL);
  }
  return EXIT_SUCCESS;
}
