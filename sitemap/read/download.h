/* Fetches and parses one sitemap file, and keeps its records until the files before it have been read. */
#pragma once

#include "net/fetch.h"
#include "sitemap/read/parse.h"

typedef struct {
    ScFetcher *fetcher;
    const ScSite *site;
    bool (*may_follow)(const ScUrl *target, void *data);
    void (*on_done)(void *data);
    void *data;
} ScDownloadSettings;

typedef struct {
    ScResponse *response; /* NULL until the download is done, which the next two fields also wait for. */
    char *fault;          /* Why the file was not read whole, completing "The file ...". NULL if it was. */
    bool is_absent; /* The server made clear that it has no sitemap here: a 4xx, or another kind of file. */

    ScDownloadSettings settings;
    ScFetch *fetch;
    ScSitemapParser *parser;
    /* For each record a flag byte, then loc and lastmod as C strings. That is never larger than the file. */
    GString *records;
    size_t read_bytes;
} ScDownload;

ScDownload *sc_download_start(const ScDownloadSettings *settings, const ScUrl *url);
void sc_download_free(ScDownload *download);

/* Steps through the records, whose strings the download owns. Returns false after the last. */
bool sc_download_next(ScDownload *download, ScRecord *record);
