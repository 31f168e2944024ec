/* A row of the option table. */
#pragma once

#include "cli/options/options.h"

/* What an option's value is: this decides its JSON type in a config file, and how a shell completes it. */
typedef enum {
    SC_VALUE_TEXT,
    SC_VALUE_NONE,
    SC_VALUE_NUMBER,
    SC_VALUE_FILE,
    SC_VALUE_RULE,
    SC_VALUE_SECRET, /* Never shown, and may start with dashes. */
} ScValueKind;

typedef struct ScOptionSpec ScOptionSpec;

/* Checks `value`, and stores it in `field`. The error does not name the option: the caller
 * knows its source. */
typedef bool ScOptionSetter(const ScOptionSpec *spec, const char *value, void *field, GError **error);

struct ScOptionSpec {
    const char *name;
    const char *placeholder; /* NULL for SC_VALUE_NONE. */
    ScValueKind kind;
    unsigned commands; /* SC_COMMAND_BIT */
    ScOptionSetter *set;
    size_t offset; /* Of the field in ScOptions. */
    const char *help;
    const char *alias;
    const char *variable;      /* In the environment. */
    const char *fallback;      /* The default, as a user would type it. */
    const char *fallback_text; /* A default that can only be described. */
    const char *choices;       /* Separated by "|", in the order of the field's values. */
    unsigned min, max;
    bool repeatable;
};
