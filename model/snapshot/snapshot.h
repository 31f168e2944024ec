/* A HAR file that stands for production. Only an index is in memory: each answer is read when it is played.
 */
#pragma once

#include "model/snapshot/entry.h"
#include "model/url.h"

typedef struct ScSnapshot ScSnapshot;

/* The error is an SC_ERROR_INPUT that names the file and the cause. */
ScSnapshot *sc_snapshot_open(const char *path, GError **error);
/* Accepts NULL. */
void sc_snapshot_free(ScSnapshot *snapshot);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScSnapshot, sc_snapshot_free)

const char *sc_snapshot_path(const ScSnapshot *snapshot);

/* Where the recorded site was. Of several that served pages, that of `preview` wins, which may be NULL. */
const char *sc_snapshot_origin(const ScSnapshot *snapshot, const ScUrl *preview);

/* Whether it shows what only a signed-in visitor sees, as far as the file tells. */
bool sc_snapshot_is_signed_in(const ScSnapshot *snapshot);

/* Whether it has an answer to a GET of that address. */
bool sc_snapshot_has(const ScSnapshot *snapshot, const char *url);

typedef struct {
    int status;     /* 0 if the request failed. */
    cJSON *headers; /* See header_list.h. */
    GBytes *body;
    bool is_partial; /* Only the start of the body was recorded. */
    cJSON *messages; /* Of a socket, as DevTools lists them. Or NULL. */
} ScPlayed;

/* The answer to `request`, an entry. NULL if it was not recorded. */
ScPlayed *sc_snapshot_play(const ScSnapshot *snapshot, const cJSON *request);
void sc_played_free(ScPlayed *played);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScPlayed, sc_played_free)
