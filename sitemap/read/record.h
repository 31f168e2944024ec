/* What reading a sitemap, index or feed gives: its entries as the file has them, and an outcome. */
#pragma once

#include <stdbool.h>

/* Four times what the protocol allows. A longer address counts as damage. */
#define SC_MAX_RECORD_BYTES 8192

typedef struct {
    const char *loc;     /* Trimmed, but maybe no URL. */
    const char *lastmod; /* A W3C Datetime, or NULL. */
    bool is_sitemap;     /* An index names it. */
} ScRecord;

typedef void (*ScRecordSink)(const ScRecord *record, void *data);

typedef struct {
    bool is_sitemap;
    const char *fault; /* Completes "The file ...", or NULL if all of it was read. Static. */
} ScParseOutcome;
