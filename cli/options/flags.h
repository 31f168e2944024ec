/* Splits a command line into options and arguments. */
#pragma once

#include "cli/options/given.h"

typedef struct {
    GPtrArray *arguments; /* char *: elements of argv. */
    bool help;
    bool version;
} ScFlags;

/* Reads `argv` from its second element on. The error repeats nothing that could be a secret. */
bool sc_flags_read(char **argv, ScGiven *given, ScFlags *flags, GError **error);
void sc_flags_clear(ScFlags *flags);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScFlags, sc_flags_clear)
