#include "browser/visit/link_header.h"

#include "model/text.h"

#define QUOTED "\"(?:\\\\.|[^\"\\\\])*+\""

/* With one of these, Google takes the link for an alternate, or for another document's. */
static bool is_qualifier(const char *name)
{
    return sc_text_matches(name, "^(anchor|hreflang|lang|media)$");
}

static bool says_canonical(const char *parameters)
{
    g_autoptr(GRegex) parameter = g_regex_new(";\\s*([^\\s=;]+)\\s*=\\s*(" QUOTED "|[^\\s;]*)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    g_autofree char *relations = NULL;
    for (g_regex_match(parameter, parameters, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *name = g_match_info_fetch(match, 1);
        if (is_qualifier(name))
            return false;
        if (relations == NULL && g_ascii_strcasecmp(name, "rel") == 0)
            relations = g_match_info_fetch(match, 2);
    }
    return sc_text_matches(relations, "(^|[\"\\s])canonical($|[\"\\s])");
}

char **sc_link_header_canonicals(const char *header)
{
    g_autoptr(GStrvBuilder) targets = g_strv_builder_new();
    if (!sc_text_matches(header, "canonical"))
        return g_strv_builder_end(targets);
    g_autoptr(GRegex) link = g_regex_new("<([^<>]*+)>((?:" QUOTED "|[^\",\\n])*+)", 0, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(link, header, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *target = g_match_info_fetch(match, 1);
        g_autofree char *parameters = g_match_info_fetch(match, 2);
        if (says_canonical(parameters))
            g_strv_builder_add(targets, g_strstrip(target));
    }
    return g_strv_builder_end(targets);
}
