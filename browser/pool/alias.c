#include "browser/pool/alias.h"

#include <string.h>

/* Not where it is only the start of another host or port. */
static void replace_address(GString *text, const char *old, const char *new)
{
    size_t from = 0;
    for (const char *found; (found = strstr(text->str + from, old)) != NULL;) {
        size_t start = (size_t)(found - text->str);
        char next = found[strlen(old)];
        bool is_whole = !g_ascii_isalnum(next) &&
                        (next == '\0' || strchr(old, ':') != NULL || strchr(".-:", next) == NULL);
        if (is_whole)
            g_string_insert(g_string_erase(text, (gssize)start, (gssize)strlen(old)), (gssize)start, new);
        from = start + strlen(is_whole ? new : old);
    }
}

static char *translate(const ScLoadSettings *settings, const char *text, bool for_browser)
{
    GString *result = g_string_new(text);
    for (int side = 0; side < SC_SIDE_COUNT && settings->host_alias != NULL; side++) {
        const ScSite *site = settings->sites[side];
        if (site == NULL || !sc_url_is_loopback(site->start))
            continue;
        const char *real = strchr(site->start->origin, '/');
        g_autofree char *alias =
            g_strconcat("//", settings->host_alias, real + 2 + strlen(site->start->host), NULL);
        replace_address(result, for_browser ? real : alias, for_browser ? alias : real);
    }
    return g_string_free(result, FALSE);
}

char *sc_alias_for_browser(const ScLoadSettings *settings, const char *text)
{
    return translate(settings, text, true);
}

void sc_alias_restore(const ScLoadSettings *settings, cJSON *json)
{
    if (settings->host_alias == NULL || json == NULL)
        return;
    if (cJSON_IsString(json)) {
        g_autofree char *restored = translate(settings, json->valuestring, false);
        cJSON_SetValuestring(json, restored);
    }
    for (cJSON *child = json->child; child != NULL; child = child->next)
        sc_alias_restore(settings, child);
}
