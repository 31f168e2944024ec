/* Converts a document to UTF-8 by the rules of XML 1.0, appendix F. libxml2's own detection misreads UTF-32
 * with a BOM, and a damaged file has to be repaired as text before libxml2 sees it. */
#pragma once

#include <glib.h>

/* How much of a document to show sc_decoder_new, unless it is shorter. */
#define SC_DECODER_HEAD_BYTES 4096

typedef struct ScDecoder ScDecoder;

/* Chooses the encoding. `head` must still be converted. */
ScDecoder *sc_decoder_new(const char *head, size_t length);
void sc_decoder_free(ScDecoder *decoder);

/* Appends to `text`. What cannot be converted becomes invalid UTF-8, so it never passes for a character. */
void sc_decoder_convert(ScDecoder *decoder, const char *bytes, size_t length, GString *text);
