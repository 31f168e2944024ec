/* The commands. Each prints its own messages and returns the exit code. */
#pragma once

#include "cli/options/options.h"

enum {
    SC_EXIT_PASS = 0,
    SC_EXIT_FAIL = 1,
    SC_EXIT_BAD_INPUT = 2,
    SC_EXIT_INCOMPLETE = 3,
    SC_EXIT_SIGNAL = 128, /* Plus the signal's number. */
};

int sc_cmd_check(const ScOptions *options);
int sc_cmd_watch(const ScOptions *options);
int sc_cmd_sitemap(const ScOptions *options);
int sc_cmd_serve(const ScOptions *options);
int sc_cmd_merge(const ScOptions *options);
int sc_cmd_accept(const ScOptions *options);
int sc_cmd_mcp(const ScOptions *options);
int sc_cmd_rules(const ScOptions *options);

/* For `sitemap` and `serve`. `base_url` may be NULL. */
void sc_warn_of_base_path(const ScUrl *base_url);
