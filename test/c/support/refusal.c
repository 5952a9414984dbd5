#include "support/refusal.h"

#include "support/check.h"
#include "support/element.h"

#include <ctype.h>
#include <inttypes.h>
#include <stdio.h>
#include <string.h>

#define CHECK_OF(error, condition)                                                                 \
  ((condition) ? (void)0                                                                           \
               : fail("%s is false of step %d, input %d, output %d, \"%.240s\"", #condition,       \
                      (error)->step, (error)->input, (error)->output, (error)->message))

lw_error blank_error(void) {
  lw_error error;
  memset(&error, 0xa5, sizeof error);
  return error;
}

bool is_blank(const lw_error *error) {
  const lw_error blank = blank_error();
  return memcmp(error, &blank, sizeof blank) == 0;
}

typedef struct description {
  char text[256];
} description;

/* How a tensor's description starts: "(LW_F32 [2, 3]". */
static description describe(const lw_tensor *tensor) {
  description made;
  char *end = made.text;
  const bool is_dtype = tensor->dtype >= LW_F16 && tensor->dtype <= LW_U64;
  end += is_dtype ? sprintf(end, "(LW_%s", dtype_name(tensor->dtype))
                  : sprintf(end, "(dtype %d", (int)tensor->dtype);
  for (char *letter = made.text; is_dtype && letter < end; letter++) {
    *letter = (char)toupper(*letter);
  }
  if (tensor->rank < 0 || tensor->rank > LW_MAX_RANK) {
    sprintf(end, ", rank %d", (int)tensor->rank);
    return made;
  }
  end += sprintf(end, " [");
  for (int axis = 0; axis < tensor->rank; axis++) {
    end += sprintf(end, "%s%" PRId64, axis ? ", " : "", tensor->shape[axis]);
  }
  sprintf(end, "]");
  return made;
}

bool mentions(const lw_error *error, const lw_tensor *tensor) {
  return strstr(error->message, describe(tensor).text);
}

static bool starts_with(const char *text, const char *start) {
  return strncmp(text, start, strlen(start)) == 0;
}

static void check_words(const lw_error *error) {
  const char *message = error->message;
  CHECK_OF(error, memchr(message, '\0', sizeof error->message));
  const size_t length = strlen(message);
  CHECK_OF(error, length > 10 && message[length - 1] != ' ' && !strstr(message, "  "));
  for (size_t at = 0; at < length; at++) {
    CHECK_OF(error, isprint((unsigned char)message[at]) && !strchr("{}", message[at]));
  }
  CHECK_OF(error, !strstr(message, lw_status_message(error->status)));
}

/* Gives the message after its heading. */
static const char *check_heading(const lw_error *error, const lw_program *program) {
  if (error->step == -1) {
    CHECK_OF(error, program || starts_with(error->message, "lw_"));
    if (!starts_with(error->message, "lw_")) {
      return error->message;
    }
  } else {
    char heading[32];
    sprintf(heading, "step %d", (int)error->step);
    CHECK_OF(error, program && (size_t)error->step < program->step_count);
    CHECK_OF(error, starts_with(error->message, heading));
    CHECK_OF(error, !isdigit(error->message[strlen(heading)]));
  }
  const char *colon = strstr(error->message, ": ");
  CHECK_OF(error, colon);
  return colon + 2;
}

/* The words start with a tensor's name and description just where a number says which it is. */
static void check_culprit(const lw_error *error, const char *words, suspects all) {
  CHECK_OF(error, error->input == -1 || (size_t)error->input < all.input_count);
  CHECK_OF(error, error->output == -1 || (size_t)error->output < all.output_count);
  CHECK_OF(error, error->input == -1 || error->output == -1);
  const char *after_name = words + strcspn(words, " ");
  if (error->input >= 0) {
    CHECK_OF(error, starts_with(after_name + 1, describe(&all.inputs[error->input]).text));
  } else if (error->output >= 0 && !starts_with(words, "results[")) {
    CHECK_OF(error, starts_with(after_name + 1, describe(&all.outputs[error->output]).text));
  } else {
    CHECK_OF(error, !starts_with(after_name, " (") && *after_name);
  }
}

void check_error(const lw_error *error, lw_status status, const lw_options *options, suspects all) {
  const uint8_t zeros[sizeof options->unused] = {0};
  if (status == LW_OK || memcmp(options->unused, zeros, sizeof zeros) != 0) {
    CHECK_OF(error, is_blank(error));
    return;
  }
  CHECK_OF(error, error->status == status);
  check_words(error);
  check_culprit(error, check_heading(error, all.program), all);
}
