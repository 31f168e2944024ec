/* Finds the addresses in text that a person, a spreadsheet or a crawler saved as a list or a table. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* A place in such a text, which is borrowed. */
typedef struct {
    const char *at;
    char delimiter; /* 0 if each line is one value, in which a comma is part of the address. */
    unsigned column;
} ScUrlTable;

/* Works out the delimiter and the column of addresses, and passes over a title and a header. */
ScUrlTable sc_url_table_open(const char *text);

/* The next value in that column (caller frees), or NULL at the end. `row` is set to where its row starts. */
char *sc_url_table_next(ScUrlTable *table, const char **row);
