/* The one definition of every command and option: parsing, help, config keys and the manuals come from it. */
#pragma once

#include "cli/options/spec.h"

#define SC_COMMAND_COUNT SC_COMMAND_PRINT
#define SC_COMMAND_BIT(command) (1U << (command))

typedef struct {
    const char *name;
    const char *arguments;
    const char *summary;
    const char *const *examples; /* A comment and a command line, in turn. NULL-terminated. */
} ScCommandSpec;

typedef struct {
    const char *title;
    const ScOptionSpec *options; /* Ends with an entry without a name. */
} ScOptionGroup;

const ScCommandSpec *sc_command_spec(ScCommand command);
bool sc_command_find(const char *name, ScCommand *command);
/* The command's name that `typed` may be a slip for, or NULL. */
const char *sc_command_nearest(const char *typed);

/* Ends with an entry without a title. */
const ScOptionGroup *sc_option_groups(void);

/* const ScOptionSpec *: the options of any of `commands`, in the table's order. The caller
 * frees the array. */
GPtrArray *sc_option_list(unsigned commands);
/* Finds by name or alias, or gives NULL. */
const ScOptionSpec *sc_option_find(unsigned commands, const char *name);

/* What to say after "unknown option": the nearest name, or where the option belongs.
 * `dashes` precede names. */
char *sc_option_advice(ScCommand command, const char *typed, const char *dashes);
