/* Reads an XML sitemap, index or feed that may be damaged: it finds the root, and after a fault goes on with
 * the next entry. */
#pragma once

#include "sitemap/read/record.h"

#include <glib.h>

/* After this many faults, the rest of a file is not read. */
#define SC_MAX_DOCUMENT_FAULTS 50000

typedef struct ScDocument ScDocument;

typedef struct {
    bool has_root;
    bool is_cut;     /* The root was never closed. */
    bool lacks_loc;  /* Some entry has no address. */
    unsigned faults; /* Places where text had to be skipped. */
} ScDocumentState;

ScDocument *sc_document_new(ScRecordSink sink, void *data);
void sc_document_free(ScDocument *document);

/* Takes UTF-8 from `input`; see sc_repair_run. Returns false if more input is of no use. */
bool sc_document_feed(ScDocument *document, GString *input, bool is_last);

/* Final once the last input has been fed. */
ScDocumentState sc_document_state(const ScDocument *document);
