#include "model/secrets/privacy.h"

#include "model/each.h"
#include "model/identity.h"
#include "model/stored/accepted.h"

#include <string.h>

#define DIGEST_DIGITS 12

/* Up to a space, without the punctuation of the sentence around it. */
#define PATH "/\\S*[^\\s.,:;)\"]"
#define URL_PATH "\\b(https?|wss?)://[^/\\s]+\\K" PATH
#define ANY_PATH URL_PATH "|(?<![^\\s(\"])" PATH

struct ScPrivacy {
    bool allows_all;
    GHashTable *paths;   /* The set of the keys of the public addresses, without their origin. */
    GHashTable *folders; /* The set of their beginnings that end in a slash. */
};

/* With its query, which may be all that is private about an address. */
static char *key_of(const char *address)
{
    g_autofree char *url = g_strconcat("http://site", sc_url_text_local(address), NULL);
    g_autofree char *key = sc_url_text_key(url, true);
    return g_strdup(sc_url_text_local(key));
}

static void allow(ScPrivacy *privacy, const char *address)
{
    char *key = key_of(address);
    size_t length = strcspn(key, "?");
    for (size_t end = 1; end <= length; end++) {
        if (end == length || key[end] == '/')
            g_hash_table_add(privacy->folders, g_strdup_printf("%.*s/", (int)end, key));
    }
    g_hash_table_add(privacy->paths, g_strndup(key, length));
    g_hash_table_add(privacy->paths, key);
}

/* `links` is the set of those that are done. */
static void allow_page(ScPrivacy *privacy, const ScPage *page, GHashTable *links)
{
    allow(privacy, page->url);
    allow(privacy, page->final_url);
    SC_EACH_POINTER (const ScLink, link, page->links) {
        if (g_hash_table_add(links, (gpointer)link->url))
            allow(privacy, link->url);
    }
}

/* Only public pages vouch for their links, since an app may build its links from the address that it is at.
 * Returns whether all pages are public. */
static bool allow_pages(ScPrivacy *privacy, const ScRun *run)
{
    g_autoptr(GHashTable) links = g_hash_table_new(NULL, NULL);
    g_autofree bool *is_done = g_new0(bool, run->pages->len + 1);
    guint done = 0;
    for (bool has_grown = true; has_grown;) {
        has_grown = false;
        for (guint i = 0; i < run->pages->len; i++) {
            const ScPage *page = run->pages->pdata[i];
            if (is_done[i] ||
                !(page->listed || page->by_journey || sc_privacy_allows_address(privacy, page->url)))
                continue;
            allow_page(privacy, page, links);
            is_done[i] = has_grown = true;
            done++;
        }
    }
    return done == run->pages->len;
}

ScPrivacy *sc_privacy_new(const ScRun *run)
{
    ScPrivacy *privacy = g_new(ScPrivacy, 1);
    *privacy = (ScPrivacy){.allows_all = !run->compare_signed_in,
                           .paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL),
                           .folders = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    if (privacy->allows_all)
        return privacy;
    allow(privacy, "/");
    allow(privacy, run->start_url);
    bool has_private_pages = !allow_pages(privacy, run);
    SC_EACH (const ScSent, sent, run->sent) {
        /* A private page may have posted to its own address. */
        if (!sent->by_reference && !has_private_pages)
            allow(privacy, sent->route);
    }
    if (run->accepted != NULL && g_path_is_absolute(run->accepted->path))
        allow(privacy, run->accepted->path);
    return privacy;
}

void sc_privacy_free(ScPrivacy *privacy)
{
    g_hash_table_unref(privacy->paths);
    g_hash_table_unref(privacy->folders);
    g_free(privacy);
}

bool sc_privacy_allows_address(const ScPrivacy *privacy, const char *address)
{
    g_autofree char *key = privacy->allows_all ? NULL : key_of(address);
    return key == NULL || g_hash_table_contains(privacy->paths, key);
}

bool sc_privacy_allows_finding(const ScPrivacy *privacy, const ScRule *rule, const ScFinding *finding)
{
    bool compares = rule->id == NULL || rule->pair != NULL || rule->is_difference ||
                    sc_rule_in_category(rule->id, "compare");
    /* A fixed finding is the reference's own, and an old one may have taken over its words. */
    return privacy->allows_all ||
           (finding->state == SC_STATE_NEW && (!compares || rule->quotes_preview_only) &&
            sc_privacy_allows_address(privacy, finding->page));
}

char *sc_private_path(const char *path)
{
    g_autofree char *key = key_of(path);
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, key, -1);
    return g_strdup_printf("/[private-%.*s]", DIGEST_DIGITS, digest);
}

/* Without its last slash. */
static size_t public_folder_length(const ScPrivacy *privacy, const char *path)
{
    for (size_t end = strcspn(path, "?"); end > 0; end--) {
        g_autofree char *folder = path[end] == '/' ? g_strndup(path, end + 1) : NULL;
        if (folder != NULL && g_hash_table_contains(privacy->folders, folder))
            return end;
    }
    return 0;
}

/* Without a `privacy`, every path is private. */
static gboolean append_path(const GMatchInfo *match, GString *out, gpointer privacy)
{
    g_autofree char *path = g_match_info_fetch(match, 0);
    if (privacy != NULL && sc_privacy_allows_address(privacy, path)) {
        g_string_append(out, path);
        return FALSE;
    }
    g_autofree char *stand_in = sc_private_path(path);
    g_string_append_len(out, path, privacy != NULL ? (gssize)public_folder_length(privacy, path) : 0);
    g_string_append(out, stand_in);
    return FALSE;
}

static char *conceal(const char *pattern, const ScPrivacy *privacy, const char *text)
{
    g_autoptr(GRegex) paths = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    char *result = g_regex_replace_eval(paths, text, -1, 0, 0, append_path, (gpointer)privacy, NULL);
    return result != NULL ? result : g_strdup("");
}

char *sc_privacy_conceal(const ScPrivacy *privacy, const char *text)
{
    return privacy->allows_all ? g_strdup(text) : conceal(ANY_PATH, privacy, text);
}

char *sc_conceal_urls(const char *text)
{
    return conceal(URL_PATH, NULL, text);
}
