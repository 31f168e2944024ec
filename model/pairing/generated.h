/* Tells what a program generated, and so differs between two builds or two databases, from what a person
 * named. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* An address or a finding's subject, without origins. */
char *sc_without_origins(const char *subject);

/* Also without content hashes, cache busters, line numbers, times and minified names. */
char *sc_stable_subject(const char *subject);

/* A class name without its hashes; empty if it is nothing else. */
char *sc_stable_class(const char *name);

/* The name of an image or a font, without its folder, query, extension, hashes and sizes. */
char *sc_bare_name(const char *url);

/* Whether an element keeps this id from load to load. One with a digit is often counted out, and passes to
 * the next element when one is added. */
bool sc_is_stable_id(const char *id);

/* Whether this part of an address names a record, as 1041, ORD-1041, a UUID or cus_N3fFr8Fe2Uf do. */
bool sc_is_record_id(const char *word);
