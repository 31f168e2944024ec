/* What a document or a stylesheet says without a browser. No I/O. */
#pragma once

#include "model/http/response.h"
#include "model/json.h"

typedef struct {
    GPtrArray *files;  /* ScUrl *: those that it may load. */
    GPtrArray *frames; /* ScUrl *: likewise, the documents. */
    bool has_scripts;
    bool checks_host; /* It is or holds a script that asks which site it runs on. */
    bool mentions;    /* It has one of the given names, other than as the end of a link. */
    cJSON *record;    /* A document's page record, with only what the rules across pages read. NULL if scripts
                         draw its content, or if those rules need more. */
} ScMarkup;

/* `names` is a set of files' names. Without it there is neither `mentions` nor `record`. Without
 * `production_host` there is no `checks_host`. */
ScMarkup sc_markup_read(const ScResponse *response, GHashTable *names, const char *production_host);
void sc_markup_clear(ScMarkup *markup);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(ScMarkup, sc_markup_clear)
