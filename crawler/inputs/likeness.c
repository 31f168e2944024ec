#include "crawler/inputs/likeness.h"

#include "model/each.h"
#include "model/snapshot/entry.h"
#include "model/text.h"

#include <string.h>

#define WORD_CHARACTERS G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "_-"
#define MIN_HASH_CHARS 8
#define MAX_RENAMES 5000
#define MAX_NAME_CHARS 200
#define MAX_NAMES 100
#define NAME_OF_CODE "(?:src|href)=[\"']?\\K[\\w./-]+\\.(?:m?js|css)\\b"

/* Vite's and Next.js's times of the last save, and the latter's numbers of the request and of the build. An
 * inline source map moves with the former. */
#define DEV_STAMP \
    "[?&](t|ts|v)=\\d{10,13}\\b|(__next_r|__nextHmrInitialVersion|nonce)=\"[^\"]*\"|sourceMappingURL=data:" \
    "\\S++"

/* These say how an answer travelled, and nothing of what it is. Any other must be equal. */
#define OF_THE_WAY \
    "^(accept-ranges|age|alt-svc|(\\w+-)*cache-\\w+|cf-[\\w-]+|connection|content-(encoding|length)|date|" \
    "etag|" \
    "expires|keep-alive|last-modified|nel|netlify-vary|report-to|server(-timing)?|transfer-encoding|vary|" \
    "via|" \
    "x-(amz|fastly|github|nf|vercel)-[\\w-]+|x-(cache|served-by|timer)|[\\w-]*(request|trace)-?id):"

static void clear_rename(gpointer data)
{
    ScRename *rename = data;
    g_free(rename->ours);
    g_free(rename->theirs);
}

GArray *sc_renames_new(void)
{
    GArray *renames = g_array_new(FALSE, FALSE, sizeof(ScRename));
    g_array_set_clear_func(renames, clear_rename);
    return renames;
}

bool sc_type_is_text(const char *content_type)
{
    return sc_text_matches(content_type, "^text/|json|xml|script");
}

/* Sorted, and a line each. The length stands for the end of a body that was not read. */
static char *telling_headers(const ScResponse *response, bool skips_robots)
{
    g_autoptr(GPtrArray) lines = g_ptr_array_new_with_free_func(g_free);
    SC_EACH_POINTER (const char, raw, response->headers) {
        g_autofree char *line = g_utf8_make_valid(raw, -1);
        bool is_needed = response->clipped && sc_text_matches(line, "^content-length:");
        if (!is_needed && (sc_text_matches(line, OF_THE_WAY) ||
                           (skips_robots && sc_text_matches(line, "^x-robots-tag: *noindex$"))))
            continue;
        for (char *letter = line; *letter != ':' && *letter != '\0'; letter++)
            *letter = g_ascii_tolower(*letter);
        g_ptr_array_add(lines, g_steal_pointer(&line));
    }
    g_ptr_array_sort(lines, sc_text_order);
    g_ptr_array_add(lines, NULL);
    return g_strjoinv("\n", (char **)lines->pdata);
}

static bool is_in_word(char character)
{
    return character != '\0' && strchr(WORD_CHARACTERS, character) != NULL;
}

/* Anywhere else, a file's name is something that a visitor reads or follows. */
static bool is_in_script_or_link_tag(const char *markup, const char *at)
{
    const char *opened = g_strrstr_len(markup, at - markup, "<script");
    const char *tag = g_strrstr_len(markup, at - markup, "<");
    if (tag != NULL && g_str_has_prefix(tag, "<link ") && memchr(tag, '>', (size_t)(at - tag)) == NULL)
        return true;
    return opened != NULL && g_strstr_len(opened, at - opened, "</script") == NULL;
}

static bool ends_name_of_code(const char *rest)
{
    g_autofree char *end = g_strndup(rest, MAX_NAME_CHARS);
    end[strspn(end, WORD_CHARACTERS "./")] = '\0';
    return sc_text_matches(end, "\\.(m?js|css)(\\.map)?$");
}

/* A new hash is as long as the old one, so the texts must line up. It adds to `renames` only if they do. */
static bool differ_in_hashes(const char *ours, const char *theirs, bool is_markup, GArray *renames)
{
    guint known = renames->len;
    if (strlen(ours) != strlen(theirs))
        return false;
    for (size_t at = 0; ours[at] != '\0'; at++) {
        if (ours[at] == theirs[at])
            continue;
        size_t start = at;
        while (start > 0 && is_in_word(ours[start - 1]))
            start--;
        size_t length = strspn(ours + start, WORD_CHARACTERS);
        if (length < MIN_HASH_CHARS || start + length <= at ||
            strspn(theirs + start, WORD_CHARACTERS) != length || renames->len == MAX_RENAMES ||
            (is_markup && !is_in_script_or_link_tag(ours, ours + start))) {
            g_array_set_size(renames, known);
            return false;
        }
        ScRename rename = {g_strndup(ours + start, length), g_strndup(theirs + start, length),
                           ends_name_of_code(ours + start + length)};
        g_array_append_val(renames, rename);
        at = start + length - 1;
    }
    return true;
}

/* Those of its scripts and stylesheets that `other` lacks. */
static GPtrArray *own_names(const char *markup, const char *other)
{
    GPtrArray *names = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *text = g_utf8_make_valid(markup, -1);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(sc_text_regex(NAME_OF_CODE), text, 0, &match);
         g_match_info_matches(match) && names->len < MAX_NAMES; g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 0);
        if (strstr(other, name) == NULL)
            g_ptr_array_add(names, g_steal_pointer(&name));
    }
    return names;
}

/* A page that has changed still tells the new hash of its script, which other pages may list. */
static void pair_names(const char *ours, const char *theirs, GArray *renames)
{
    g_autoptr(GPtrArray) now = own_names(ours, theirs);
    g_autoptr(GPtrArray) before = own_names(theirs, ours);
    for (guint i = 0; i < now->len && now->len == before->len; i++)
        differ_in_hashes(now->pdata[i], before->pdata[i], false, renames);
}

char *sc_text_on_origin(const char *text, const char *from, const char *to)
{
    GString *moved = g_string_new(NULL);
    for (const char *found; (found = strstr(text, from)) != NULL; text = found + strlen(from)) {
        const char *next = found + strlen(from);
        bool is_longer = g_ascii_isalnum(next[*next != '\0' && strchr(".-:", *next) != NULL]);
        g_string_append(g_string_append_len(moved, text, found - text), is_longer ? from : to);
    }
    return g_string_free(g_string_append(moved, text), FALSE);
}

static bool have_same_headers(const ScResponse *ours, const ScResponse *theirs, bool is_kept_from_index)
{
    g_autofree char *own = telling_headers(ours, is_kept_from_index);
    g_autofree char *other = telling_headers(theirs, false);
    g_autofree char *moved = sc_text_on_origin(other, theirs->url->origin, ours->url->origin);
    return (g_str_equal(own, moved) || (g_str_equal(own, other) && ours->location == NULL)) &&
           (!ours->clipped || strstr(own, "content-length:") != NULL);
}

static bool is_whole_text(const ScResponse *response)
{
    return sc_type_is_text(response->content_type) && !response->clipped &&
           strlen(response->body->str) == response->body->len;
}

ScLikeness sc_likeness_of(const ScResponse *ours, const ScResponse *theirs, bool is_kept_from_index,
                          GArray *renames)
{
    if (theirs->failure == SC_FAILURE_BLOCKED)
        return SC_LIKENESS_UNKNOWN;
    if (ours->failure != SC_FAILURE_NONE || theirs->failure != SC_FAILURE_NONE ||
        ours->status != theirs->status || ours->clipped != theirs->clipped ||
        (ours->clipped && sc_type_is_text(ours->content_type)) ||
        !have_same_headers(ours, theirs, is_kept_from_index))
        return SC_LIKENESS_DIFFERENT;
    /* No browser shows the body of a redirect. */
    if (ours->location != NULL || g_string_equal(ours->body, theirs->body))
        return SC_LIKENESS_SAME;
    if (!is_whole_text(ours) || !is_whole_text(theirs))
        return SC_LIKENESS_DIFFERENT;
    g_autofree char *moved = sc_text_on_origin(theirs->body->str, theirs->url->origin, ours->url->origin);
    if (g_str_equal(ours->body->str, moved))
        return SC_LIKENESS_SAME;
    bool is_markup = sc_type_is_html(ours->content_type);
    bool is_renamed = (is_markup || sc_text_matches(ours->content_type, "script|css")) &&
                      (differ_in_hashes(ours->body->str, theirs->body->str, is_markup, renames) ||
                       differ_in_hashes(ours->body->str, moved, is_markup, renames));
    if (!is_renamed && is_markup)
        pair_names(ours->body->str, theirs->body->str, renames);
    return is_renamed ? SC_LIKENESS_RENAMED : SC_LIKENESS_DIFFERENT;
}

char *sc_text_renamed(const char *text, GHashTable *renames)
{
    GString *renamed = g_string_new(NULL);
    while (*text != '\0') {
        g_autofree char *word = g_strndup(text, MAX(strspn(text, WORD_CHARACTERS), 1));
        const char *other = g_hash_table_lookup(renames, word);
        g_string_append(renamed, other != NULL ? other : word);
        text += strlen(word);
    }
    return g_string_free(renamed, FALSE);
}

char *sc_without_dev_stamps(const char *text, gssize length)
{
    char *steady = g_regex_replace_literal(sc_text_bytes_regex(DEV_STAMP), text, length, 0, "", 0, NULL);
    return steady != NULL ? steady : g_strdup(text);
}

guint64 sc_response_digest(const ScResponse *response)
{
    const GString *body = response->body;
    g_autofree char *all_headers = telling_headers(response, false);
    /* A cookie is set anew with each answer. */
    g_autofree char *headers = g_regex_replace_literal(sc_text_regex("set-cookie:.*|'nonce-[^']*'"),
                                                       all_headers, -1, 0, "", 0, NULL);
    g_autofree char *steady_headers = sc_without_dev_stamps(headers, -1);
    g_autofree char *text =
        is_whole_text(response) ? sc_without_dev_stamps(body->str, (gssize)body->len) : NULL;
    return (guint64)response->status + sc_digest_of(steady_headers, -1) +
           (text != NULL ? sc_digest_of(text, -1) : sc_digest_of(body->str, (gssize)body->len));
}
