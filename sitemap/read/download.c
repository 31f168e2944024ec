#include "sitemap/read/download.h"

#include <string.h>

#define ACCEPT "application/xml,text/xml,*/*;q=0.8"

static void on_record(const ScRecord *record, void *data)
{
    GString *records = ((ScDownload *)data)->records;
    g_string_append_c(records, (char)record->is_sitemap);
    g_string_append_c(g_string_append(records, record->loc), '\0');
    g_string_append_c(g_string_append(records, record->lastmod != NULL ? record->lastmod : ""), '\0');
}

static bool on_body(const char *bytes, size_t length, void *data)
{
    return sc_sitemap_parser_feed(((ScDownload *)data)->parser, bytes, length);
}

static bool may_follow(const ScUrl *target, void *data)
{
    const ScDownloadSettings *settings = &((ScDownload *)data)->settings;
    return settings->may_follow(target, settings->data);
}

static char *describe_fault(const ScResponse *response, ScParseOutcome outcome)
{
    bool is_success = sc_status_is_success(response->status);
    const char *advice = response->failure == SC_FAILURE_TIMEOUT ? "; raise --timeout"
                         : response->failure == SC_FAILURE_CERTIFICATE
                             ? "; --insecure accepts any certificate"
                             : "";
    if (response->failure != SC_FAILURE_NONE)
        return g_strdup_printf("%s (%s)%s", is_success ? "broke off" : "could not be fetched",
                               response->reason, advice);
    if (is_success)
        return g_strdup(outcome.fault);
    if (response->location != NULL)
        return g_strdup("redirects to an address that is not to be requested");
    if (response->status == 401 || response->status == 403)
        advice = "; --basic-auth, --header, --cookie or --site-password may let you in";
    return g_strdup_printf("answered %d%s", response->status, advice);
}

static void on_done(ScResponse *response, void *data)
{
    ScDownload *download = data;
    download->fetch = NULL;
    download->response = response;
    bool failed = response->failure != SC_FAILURE_NONE;
    ScParseOutcome outcome = sc_sitemap_parser_finish(download->parser, !failed);
    g_clear_pointer(&download->parser, sc_sitemap_parser_free);
    download->fault = describe_fault(response, outcome);
    download->is_absent = !failed && !outcome.is_sitemap && response->status < 500 && response->status != 429;
    download->settings.on_done(download->settings.data);
}

ScDownload *sc_download_start(const ScDownloadSettings *settings, const ScUrl *url)
{
    ScDownload *download = g_new0(ScDownload, 1);
    download->settings = *settings;
    download->records = g_string_new(NULL);
    download->parser = sc_sitemap_parser_new(on_record, download);
    ScRequest request = {.url = url,
                         .site = settings->site,
                         .accept = ACCEPT,
                         .may_follow = may_follow,
                         .on_body = on_body,
                         .on_done = on_done,
                         .data = download};
    download->fetch = sc_fetch_start(settings->fetcher, &request);
    return download;
}

void sc_download_free(ScDownload *download)
{
    if (download == NULL)
        return;
    sc_fetch_cancel(download->fetch);
    sc_sitemap_parser_free(download->parser);
    sc_response_free(download->response);
    g_string_free(download->records, TRUE);
    g_free(download->fault);
    g_free(download);
}

bool sc_download_next(ScDownload *download, ScRecord *record)
{
    if (download->read_bytes == download->records->len)
        return false;
    const char *start = download->records->str + download->read_bytes;
    const char *lastmod = start + 1 + strlen(start + 1) + 1;
    *record =
        (ScRecord){.loc = start + 1, .lastmod = *lastmod != '\0' ? lastmod : NULL, .is_sitemap = *start != 0};
    download->read_bytes += (size_t)(lastmod - start) + strlen(lastmod) + 1;
    return true;
}
