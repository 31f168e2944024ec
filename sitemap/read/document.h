/* Reads an XML sitemap, index or feed that may be damaged: it finds the root, and after a fault goes on with
 * the next entry. */
#pragma once

#include "sitemap/read/record.h"

#include <glib.h>

typedef struct ScDocument ScDocument;

ScDocument *sc_document_new(ScRecordSink sink, void *data);
void sc_document_free(ScDocument *document);

/* Takes UTF-8 from `input`; see sc_repair_run. Returns false if more input is of no use. */
bool sc_document_feed(ScDocument *document, GString *input, bool is_last);

/* Final once the last input has been fed. */
ScParseOutcome sc_document_outcome(const ScDocument *document);
