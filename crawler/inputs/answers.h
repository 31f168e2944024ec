/* Asks both sites for an address, without a browser, and then for the files that the answer names. Each is
 * asked for once in a run. */
#pragma once

#include "browser/settings.h"
#include "crawler/inputs/folders.h"
#include "crawler/inputs/likeness.h"
#include "net/fetch.h"

/* The pointers are borrowed. */
typedef struct {
    ScFetcher *fetcher;
    ScTraffic *traffic;
    const ScSite *sites[SC_SIDE_COUNT];
    ScFolderChanges *changes; /* Or NULL. */
    bool is_kept_from_index;  /* See sc_likeness_of. */
    void (*on_answer)(void *data);
    void *data;
} ScAnswersSettings;

typedef struct ScAnswers ScAnswers;

/* Thousands of records may wait for their turn, and each lists a whole navigation. So they are compressed. */
typedef struct ScPackedText ScPackedText;
char *sc_packed_text_read(const ScPackedText *packed);

/* What is known of an address, together with all that it names. Only `likeness` is set below RENAMED. */
typedef struct {
    ScLikeness likeness;
    bool has_scripts;
    bool mentions, checks_host; /* See ScMarkup. */
    /* Of the address itself, on the preview. */
    int status;
    gint64 bytes;         /* -1 if it was not read to its end. */
    ScPackedText *record; /* As JSON, or NULL. See ScMarkup. */
} ScAnswered;

ScAnswers *sc_answers_new(const ScAnswersSettings *settings);
/* Accepts NULL. */
void sc_answers_free(ScAnswers *answers);

/* `url` is on the preview. What `is_file` is no document and no data. While the
 * likeness is PENDING, `on_answer` will be called. */
ScAnswered sc_answers_to(ScAnswers *answers, const ScUrl *url, bool is_file);
