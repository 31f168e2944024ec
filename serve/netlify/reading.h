/* What the readers of Netlify's files share: going through lines or tables, and naming those that are wrong.
 */
#pragma once

#include "model/json.h"

/* Later rules of one kind are not used, and a warning says so. */
#define SC_MAX_HOST_RULES 20000

typedef struct {
    const char *name;    /* What the warnings call the file. */
    GPtrArray *warnings; /* A sentence (char *), with file and line, for each part that is not used. */
} ScRuleFile;

/* These two return what is wrong, or NULL. A line is trimmed, and neither blank nor a comment. */
typedef const char *ScLineFunc(GPtrArray *rules, const char *line);
typedef const char *ScTableFunc(GPtrArray *rules, const cJSON *table);

void sc_rules_read_lines(GPtrArray *rules, const char *text, ScLineFunc *read, ScRuleFile file);
/* `tables` may be NULL. */
void sc_rules_read_tables(GPtrArray *rules, const cJSON *tables, ScTableFunc *read, ScRuleFile file);
