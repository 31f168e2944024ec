/* Reads custom headers, from _headers and from [[headers]], and finds those of a path. */
#pragma once

#include "serve/netlify/reading.h"

/* A list of blocks, each a path with its headers. */
GPtrArray *sc_header_rules_new(void);

void sc_header_rules_read_lines(GPtrArray *rules, const char *text, ScRuleFile file);
void sc_header_rules_read_tables(GPtrArray *rules, const cJSON *tables, ScRuleFile file);

/* An object with the value of each header, which has no control characters. Of two blocks that give one name,
 * the later wins. `path` is percent-encoded. */
cJSON *sc_header_rules_match(const GPtrArray *rules, const char *path);

/* Matches the percent-encoded paths that `pattern` stands for, whatever their case and last slash: `:name` is
 * one segment, and `*` anything. NULL if it is too long. */
GRegex *sc_path_pattern_compile(const char *pattern);
