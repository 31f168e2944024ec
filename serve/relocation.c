#include "serve/relocation.h"

#include "model/text.h"

#include <string.h>

#define REGEX_FLAGS (G_REGEX_RAW | G_REGEX_CASELESS | G_REGEX_DOTALL | G_REGEX_OPTIMIZE)
/* Passed over whole: an address within another, as an image service takes it, is for that host to fetch. */
#define OTHER_ADDRESS "https?://[^\\s\"'<>)]*+(*SKIP)(*FAIL)"
/* Group 1 may change, and group 2, a script's text, may not. */
#define MARKUP "(?|(<script\\b[^>]*+>)(.*?</script)|(<style\\b.*?</style|<[a-z](?:=\"[^\"]*+\"|[^>])*+>)())"

struct ScRelocation {
    GRegex *address;
    GRegex *markup;
    char *to;
};

ScRelocation *sc_relocation_new(const char *const *origins, const char *to)
{
    g_autoptr(GString) pattern = g_string_new(NULL);
    for (const char *const *origin = origins; *origin != NULL; origin++) {
        const char *slashes = strstr(*origin, "//");
        g_autofree char *host = g_regex_escape_string(slashes, -1);
        /* The scheme may be left out. A longer host or another port is another site. */
        g_string_append_printf(pattern, "(?:%.*s|(?<![\\w:/]))%s(?![\\w.:@-])|", (int)(slashes - *origin),
                               *origin, host);
    }
    g_string_append(pattern, OTHER_ADDRESS);
    ScRelocation *relocation = g_new(ScRelocation, 1);
    *relocation = (ScRelocation){g_regex_new(pattern->str, REGEX_FLAGS, 0, NULL),
                                 g_regex_new(MARKUP, REGEX_FLAGS, 0, NULL), g_strdup(to)};
    return relocation;
}

void sc_relocation_free(ScRelocation *relocation)
{
    if (relocation == NULL)
        return;
    g_regex_unref(relocation->address);
    g_regex_unref(relocation->markup);
    g_free(relocation->to);
    g_free(relocation);
}

static char *move_addresses(const ScRelocation *relocation, const char *text)
{
    char *moved = g_regex_replace_literal(relocation->address, text, -1, 0, relocation->to, 0, NULL);
    return moved != NULL ? moved : g_strdup(text);
}

static gboolean move_in_markup(const GMatchInfo *match, GString *result, gpointer relocation)
{
    g_autofree char *markup = g_match_info_fetch(match, 1);
    g_autofree char *script = g_match_info_fetch(match, 2);
    g_autofree char *moved = move_addresses(relocation, markup);
    g_string_append(g_string_append(result, moved), script);
    return FALSE;
}

/* NULL if it stays as it is. */
static char *move_in_body(const ScRelocation *relocation, const char *type, GBytes *body)
{
    bool is_page = strstr(type, "html") != NULL;
    if (!is_page && !sc_text_matches(type, "^(text/(css|plain)|application/.*xml)"))
        return NULL;
    gsize size = 0;
    const char *bytes = g_bytes_get_data(body, &size);
    if (size == 0 || memchr(bytes, '\0', size) != NULL ||
        !g_regex_match_full(relocation->address, bytes, (gssize)size, 0, 0, NULL, NULL))
        return NULL;
    g_autofree char *text = g_strndup(bytes, size);
    return is_page ? g_regex_replace_eval(relocation->markup, text, -1, 0, 0, move_in_markup,
                                          (gpointer)relocation, NULL)
                   : move_addresses(relocation, text);
}

/* A policy that allows the future address must allow ours too. Scripts may still use the former. */
static void widen_policies(const ScRelocation *relocation, const cJSON *headers)
{
    g_autofree char *both = g_strconcat("\\0 ", relocation->to, NULL);
    for (cJSON *header = headers != NULL ? headers->child : NULL; header != NULL; header = header->next) {
        g_autofree char *policy =
            sc_text_matches(header->string, "^content-security-policy")
                ? g_regex_replace(relocation->address, header->valuestring, -1, 0, both, 0, NULL)
                : NULL;
        if (policy != NULL)
            cJSON_SetValuestring(header, policy);
    }
}

void sc_relocation_apply(const ScRelocation *relocation, ScReply *reply)
{
    widen_policies(relocation, reply->headers);
    if (reply->location != NULL) {
        g_autofree char *location = reply->location;
        reply->location = move_addresses(relocation, location);
    }
    char *moved = reply->body != NULL && reply->content_type != NULL
                      ? move_in_body(relocation, reply->content_type, reply->body)
                      : NULL;
    if (moved != NULL) {
        g_bytes_unref(reply->body);
        reply->body = g_bytes_new_take(moved, strlen(moved));
    }
}
