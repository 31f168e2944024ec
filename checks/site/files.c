/* What a page's files say of its weight and its server, and the rule on its growth. */
#include "checks/site/files.h"

#include "checks/check.h"
#include "model/pairing/peers.h"
#include "model/text.h"

#include <string.h>

#define MIN_GROWTH_BYTES 500000
#define MAX_NAMED_FILES 3
#define MAX_LISTED_FILES 10

typedef struct {
    const char *url;
    gint64 bytes;
    gint64 growth;
    bool own;
} File;

/* Each address once, the document first. How much of a video has come is a matter of time, so none counts.
 * Nor does a file of another host that is in `left_out`, a set of addresses or NULL. */
static GArray *files_of(const ScFacts *facts, GHashTable *left_out)
{
    GArray *files = g_array_new(FALSE, FALSE, sizeof(File));
    g_array_append_val(files, ((File){.url = facts->url->href, .bytes = facts->bytes, .own = true}));
    SC_EACH (const ScResource, resource, facts->resources) {
        File *last = &g_array_index(files, File, files->len - 1);
        if (resource->kind == SC_RESOURCE_MEDIA || resource->noise || resource->status == 0 ||
            (!resource->own && left_out != NULL && g_hash_table_contains(left_out, resource->url)))
            continue;
        if (g_str_equal(last->url, resource->url))
            last->bytes = MAX(last->bytes, resource->bytes);
        else
            g_array_append_val(
                files, ((File){.url = resource->url, .bytes = resource->bytes, .own = resource->own}));
    }
    return files;
}

ScWeight sc_weight_of(const ScFacts *facts)
{
    g_autoptr(GArray) files = files_of(facts, NULL);
    ScWeight weight = {0};
    SC_EACH (const File, file, files) {
        weight.bytes += file->own ? file->bytes : 0;
        weight.requests += file->own;
    }
    return weight;
}

/* What dev servers add to a page, to reload it when a source changes. */
static const char *const clients[] = {
    "/@vite/client",  "/_next/static/development/", "/react-refresh.js", "hmr-client",
    "/__webpack_hmr", "/webpack-dev-server",        "/sockjs-node",      "/browser-sync/",
    "/livereload.js", "/.11ty/reload-client.js",    "/livereload/",
};

bool sc_is_from_dev_server(const ScFacts *facts)
{
    SC_EACH (const ScResource, resource, facts->resources) {
        for (size_t i = 0; i < G_N_ELEMENTS(clients); i++) {
            if (strstr(resource->url, clients[i]) != NULL && resource->status == 200)
                return true;
        }
    }
    /* webpack's client is part of the bundle, and its socket has a name that a deployed app may use too. */
    return sc_text_matches(facts->socket_url, "[/_-]hmr\\b|/ng-cli-ws|/livereload") ||
           (sc_url_is_loopback(facts->final_url) && sc_text_matches(facts->socket_url, "^wss?://[^/]+/ws$"));
}

/* Sets each own file's growth since `reference`, and returns what those files weighed there. The reference
 * may fetch from a CDN what the preview serves itself, so all its files count but those that the preview
 * fetches from the same host. */
static gint64 weigh_against(GArray *files, const ScFacts *reference)
{
    g_autoptr(GHashTable) foreign = g_hash_table_new(g_str_hash, g_str_equal);
    g_autoptr(GPtrArray) ours = g_ptr_array_new();
    SC_EACH (const File, file, files) {
        if (file->own)
            g_ptr_array_add(ours, (gpointer)file->url);
        else
            g_hash_table_add(foreign, (gpointer)file->url);
    }
    g_autoptr(GArray) old_files = files_of(reference, foreign);
    g_autoptr(GPtrArray) theirs = g_ptr_array_new();
    SC_EACH (const File, old, old_files)
        g_ptr_array_add(theirs, (gpointer)old->url);
    g_autofree int *peers = sc_pair_files(ours, theirs, true);
    gint64 before = sc_weight_of(reference).bytes;
    int next = 0;
    SC_EACH (File, file, files) {
        int peer = file->own ? peers[next++] : SC_NO_PEER;
        File old = peer != SC_NO_PEER ? g_array_index(old_files, File, peer) : (File){0};
        file->growth = file->own ? file->bytes - old.bytes : 0;
        before += old.own ? 0 : old.bytes;
    }
    return before;
}

static bool is_much_more(gint64 after, gint64 before)
{
    return after - before > MIN_GROWTH_BYTES && after - before > before / 2;
}

static int by_growth(gconstpointer first, gconstpointer second)
{
    const File *a = first;
    const File *b = second;
    return (a->growth < b->growth) - (a->growth > b->growth);
}

/* `files` are in order of growth. Those that explain under a twentieth of the first one's are left out. */
static char *describe_growth(const GArray *files, unsigned max_files, const char *separator)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < MIN(files->len, max_files); i++) {
        const File *file = &g_array_index(files, File, i);
        g_autofree char *size = g_format_size((guint64)MAX(file->growth, 0));
        if (file->growth > g_array_index(files, File, 0).growth / 20)
            g_string_append_printf(text, "%s%s (+%s)", i > 0 ? separator : "", sc_url_text_local(file->url),
                                   size);
    }
    return g_string_free(text, FALSE);
}

static void check_growth(const ScCheck *check)
{
    gint64 after = sc_weight_of(check->facts).bytes;
    if (!is_much_more(after, sc_weight_of(check->reference).bytes) || sc_is_from_dev_server(check->facts) ||
        sc_is_from_dev_server(check->reference))
        return;
    g_autoptr(GArray) files = files_of(check->facts, NULL);
    gint64 again = weigh_against(files, check->reference_again);
    gint64 before = weigh_against(files, check->reference);
    if (!is_much_more(after, MAX(before, again)))
        return;
    g_array_sort(files, by_growth);
    g_autofree char *old_size = g_format_size((guint64)before);
    g_autofree char *new_size = g_format_size((guint64)after);
    g_autofree char *named = describe_growth(files, MAX_NAMED_FILES, ", ");
    g_autofree char *listed = describe_growth(files, MAX_LISTED_FILES, "\n");
    g_autofree char *parts = g_strdup_printf("bytes\t%" G_GINT64_FORMAT, after);
    sc_check_emit(check,
                  (ScFinding){.subject = g_array_index(files, File, 0).url,
                              .parts = parts,
                              .detail = g_strrstr(listed, "\n") != NULL ? listed : NULL},
                  "Page grew from %s to %s, by %s", old_size, new_size, named);
}

const ScRule sc_weight_rules[] = {
    SC_RULE("compare/heavier", WARNING, "Page is much heavier",
            "The page's own files, as decoded, grew by over half and over 500 KB. Not when either site is a "
            "dev server.",
            "Compress or resize the files that it names, or load them later." SC_IF_INTENDED,
            .pass = SC_PASS_WEIGHT, .gate = SC_GATE_ERROR, .detail_label = "Grew most", .pair = check_growth),
    {0},
};
