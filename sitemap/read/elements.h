/* Picks the entries out of well-formed sitemap, RSS and Atom XML, with libxml2's push parser. */
#pragma once

#include "sitemap/read/record.h"

#include <glib.h>

#define SC_MAX_XML_DEPTH 256
#define SC_MAX_XML_TAG_BYTES ((size_t)256 * 1024)

typedef struct {
    const char *root; /* Local names: namespaces in real files are old, misspelt or missing. */
    const char *entry;
    const char *inner_opening; /* The tags that are open between the root and an entry. */
    unsigned entry_depth;
    bool is_feed;
} ScVocabulary;

/* The vocabulary whose root has this local name, or NULL. */
const ScVocabulary *sc_vocabulary_find(const char *name, size_t length);
bool sc_vocabulary_has_entry(const ScVocabulary *vocabulary, const char *name, size_t length);

typedef struct ScElements ScElements;

ScElements *sc_elements_new(const ScVocabulary *vocabulary, ScRecordSink sink, void *data);
void sc_elements_free(ScElements *elements);

/* Takes UTF-8 from the root's start tag on. It ignores whatever follows a fault, or the root's end. */
void sc_elements_feed(ScElements *elements, const char *text, size_t length);

/* Gives the sink an entry that is still open, if its address is whole. */
void sc_elements_finish(ScElements *elements);

/* Whether the root has ended, with no fault before that. */
bool sc_elements_is_complete(const ScElements *elements);
bool sc_elements_has_fault(const ScElements *elements);
/* Whether some entry had no address. */
bool sc_elements_lack_loc(const ScElements *elements);

/* Whether a start tag that looks like an entry's, with this prefixed name, shows that the entry before it
 * was never closed. */
bool sc_elements_is_interrupted_by(const ScElements *elements, const char *name, size_t length);
