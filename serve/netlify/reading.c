#include "serve/netlify/reading.h"

#include "model/text.h"
#include "serve/netlify/toml.h"

#include <string.h>

#define TOO_MANY "only the first " G_STRINGIFY(SC_MAX_HOST_RULES) " rules are read"

static void warn(ScRuleFile file, unsigned line, const char *fault, const char *outcome)
{
    g_ptr_array_add(file.warnings, line > 0
                                       ? g_strdup_printf("%s:%u: %s, so %s", file.name, line, fault, outcome)
                                       : g_strdup_printf("%s: %s, so %s", file.name, fault, outcome));
}

void sc_rules_read_lines(GPtrArray *rules, const char *text, ScLineFunc *read, ScRuleFile file)
{
    for (unsigned number = 1; *text != '\0'; number++) {
        if (rules->len >= SC_MAX_HOST_RULES) {
            warn(file, number, TOO_MANY, "the rest is not used");
            return;
        }
        size_t length = strcspn(text, "\r\n");
        g_autofree char *line = sc_text_trim(text, length);
        const char *fault = *line != '\0' && *line != '#' ? read(rules, line) : NULL;
        if (fault != NULL)
            warn(file, number, fault, "this line is not used");
        text += length;
        text += strncmp(text, "\r\n", 2) == 0 ? 2 : *text != '\0';
    }
}

void sc_rules_read_tables(GPtrArray *rules, const cJSON *tables, ScTableFunc *read, ScRuleFile file)
{
    if (tables == NULL)
        return;
    if (!cJSON_IsArray(tables))
        warn(file, sc_toml_line(tables), "each rule needs two brackets, as in [[redirects]]",
             "this one is not used");
    SC_JSON_EACH (table, tables) {
        if (rules->len >= SC_MAX_HOST_RULES) {
            warn(file, sc_toml_line(table), TOO_MANY, "the rest is not used");
            return;
        }
        const char *fault = cJSON_IsObject(table) ? read(rules, table) : "a rule must be a table";
        if (fault != NULL)
            warn(file, sc_toml_line(table), fault, "this rule is not used");
    }
}
