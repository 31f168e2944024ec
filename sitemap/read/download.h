/* Fetches and parses one sitemap file, and keeps its records until it is that file's turn. */
#pragma once

#include "net/fetch.h"
#include "sitemap/read/record.h"

typedef struct ScDownload ScDownload;

typedef struct {
    ScFetcher *fetcher;
    const ScSite *site;
    bool (*may_follow)(const ScUrl *target, void *data);
    void (*on_done)(void *data);
    void *data;
} ScDownloadSettings;

ScDownload *sc_download_start(const ScDownloadSettings *settings, const ScUrl *url);
void sc_download_free(ScDownload *download);

/* NULL until the download is done; the functions below need it to be. */
const ScResponse *sc_download_response(const ScDownload *download);

/* Why the file was not read whole, completing "The file ...". NULL if it was. */
const char *sc_download_fault(const ScDownload *download);

/* Whether the server made clear that it has no sitemap here: a 4xx, or some other kind of file. */
bool sc_download_is_absent(const ScDownload *download);

/* Steps through the records, whose strings the download owns. Returns false after the last. */
bool sc_download_next(ScDownload *download, ScRecord *record);
