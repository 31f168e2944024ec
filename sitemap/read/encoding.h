/* Converts a document to UTF-8 by the rules of XML 1.0, appendix F. libxml2's own detection misreads UTF-32
 * with a BOM, and a damaged file has to be repaired as text before libxml2 sees it. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* How much of a document decides its encoding. */
#define SC_DECODER_HEAD_BYTES 4096

/* Set `pending` to an empty string, and zero the rest. */
typedef struct {
    GString *pending; /* The head until it is complete, and later the start of an unfinished character. */
    bool has_chosen;
    bool converts; /* False for UTF-8, and for an encoding that this system does not know. */
    GIConv converter;
} ScDecoder;

void sc_decoder_clear(ScDecoder *decoder);

/* Appends to `text`. What cannot be converted becomes invalid UTF-8, so it never passes for a character. */
void sc_decoder_convert(ScDecoder *decoder, const char *bytes, size_t length, bool is_last, GString *text);
