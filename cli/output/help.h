/* What is generated from the tables of options and rules: --help, the manuals and the bash completion. */
#pragma once

#include "cli/options/table.h"

typedef struct {
    const char *code;
    const char *meaning;
} ScExitCodeHelp;

char *sc_help_overview(void);
char *sc_help_command(ScCommand command);

/* `name` is "options.md", "rules.md", "sitecheck.1" or "sitecheck.bash"; any other is an SC_ERROR_INPUT. */
char *sc_manual_generate(const char *name, GError **error);
char *sc_manual_man_page(void);
char *sc_manual_bash_completion(void);

/* Ends with an entry without a code. */
extern const ScExitCodeHelp sc_help_exit_codes[];

/* "--max-pages N, --limit N" */
char *sc_help_option_usage(const ScOptionSpec *spec);
/* The option's help, with its choices, default and variable. */
char *sc_help_option_text(const ScOptionSpec *spec);

/* Appends `term`, then `text` wrapped into a column that starts at `indent`, and a newline. */
void sc_help_append_entry(GString *out, const char *term, size_t indent, const char *text);
