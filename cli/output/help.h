/* The text of --help, and the wording that it shares with the manuals. */
#pragma once

#include "cli/options/table.h"

typedef struct {
    const char *code;
    const char *meaning;
} ScExitCodeHelp;

char *sc_help_overview(void);
char *sc_help_command(ScCommand command);

/* Ends with an entry without a code. */
extern const ScExitCodeHelp sc_help_exit_codes[];

/* "check URL|DIR" */
char *sc_help_command_usage(ScCommand command);
/* "--max-pages N, --limit N" */
char *sc_help_option_usage(const ScOptionSpec *spec);
/* The option's help, with its choices, default and variable. */
char *sc_help_option_text(const ScOptionSpec *spec);

/* Appends `term`, then `text` wrapped into a column that starts at `indent`, and a newline. */
void sc_help_append_entry(GString *out, const char *term, size_t indent, const char *text);
