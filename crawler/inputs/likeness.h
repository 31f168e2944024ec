/* Whether two sites' answers to one request are the same, with each site's own origin set aside. No I/O. */
#pragma once

#include "model/http/response.h"

/* From the least alike to the most. */
typedef enum {
    SC_LIKENESS_PENDING, /* The answers have yet to come. */
    SC_LIKENESS_DIFFERENT,
    SC_LIKENESS_UNKNOWN,
    SC_LIKENESS_RENAMED, /* The same, but for the hashes in the names of scripts and stylesheets. */
    SC_LIKENESS_SAME,
} ScLikeness;

/* A word of the preview's answer, and the one that the reference's has in its place. */
typedef struct {
    char *ours, *theirs;
    bool is_in_name; /* Of a script or a stylesheet. Any other is only a hash if some name has it too. */
} ScRename;

GArray *sc_renames_new(void);

/* Gives UNKNOWN only if the reference could not be asked. It adds to `renames` all the words that differ for
 * RENAMED, and some for DIFFERENT. A preview that `is_kept_from_index` may say so in a header that the
 * reference lacks. */
ScLikeness sc_likeness_of(const ScResponse *ours, const ScResponse *theirs, bool is_kept_from_index,
                          GArray *renames);

/* `text` with each word replaced that is a key of `renames`. */
char *sc_text_renamed(const char *text, GHashTable *renames);

/* `text` with the origin `from` replaced, but not where it is only the start of another host or port. */
char *sc_text_on_origin(const char *text, const char *from, const char *to);

/* Whether a body of that type is markup, code or data. */
bool sc_type_is_text(const char *content_type);

/* `length` bytes of text, or with -1 a string, without what a dev server adds anew after each save or to each
 * answer. */
char *sc_without_dev_stamps(const char *text, gssize length);

/* Equal for two answers of one site that give a page the same. */
guint64 sc_response_digest(const ScResponse *response);
