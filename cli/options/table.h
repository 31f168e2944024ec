/* The one definition of every command and option: parsing, help, config keys and the manuals come from it. */
#pragma once

#include "cli/options/spec.h"

#define SC_COMMAND_COUNT SC_COMMAND_PRINT
#define SC_COMMAND_BIT(command) (1U << (command))

typedef struct {
    const char *purpose;
    const char *line;
} ScExample;

typedef struct {
    const char *name;
    const char *usage; /* The name and its arguments. */
    const char *summary;
    ScExample examples[5]; /* Ends with an empty one. */
} ScCommandSpec;

extern const ScCommandSpec sc_commands[SC_COMMAND_COUNT];
/* Ends with a row that has neither a name nor a heading. */
extern const ScOptionSpec sc_option_table[];

bool sc_command_find(const char *name, ScCommand *command);
/* The command of which `typed` may be a misspelling, or NULL. */
const char *sc_command_nearest(const char *typed);

/* const ScOptionSpec *: the options of any of `commands`, in the table's order. The caller
 * frees the array. */
GPtrArray *sc_option_list(unsigned commands);
/* Finds by name or alias, or gives NULL. */
const ScOptionSpec *sc_option_find(unsigned commands, const char *name);

/* What to say after "unknown option": the nearest name, or where the option belongs.
 * `dashes` precede names. */
char *sc_option_advice(ScCommand command, const char *typed, const char *dashes);

/* const ScRule *: the rules that `pattern`, an id or a glob, matches. The caller frees the array.
 * If there is none, gives NULL and an SC_ERROR_INPUT that names the nearest rule. */
GPtrArray *sc_rules_select(const char *pattern, GError **error);
