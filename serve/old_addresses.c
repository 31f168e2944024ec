/* A rule with placeholders stands for countless addresses. Those worth trying are found backwards: each page
 * that fits the rule's target gives the values to put into its source. */
#include "serve/old_addresses.h"

#include "model/each.h"
#include "model/text.h"
#include "model/url.h"
#include "serve/netlify/matching.h"
#include "serve/route.h"

#include <string.h>

#define MAX_HOPS 10
/* The rules with placeholders share these, within the limits for one rule. */
#define ALL_SAMPLES 5000
#define MIN_SAMPLES 5
#define MAX_SAMPLES 100
#define MAX_CHAINED_PATTERNS 3
#define MADE_UP "example"
#define PLACEHOLDER "(?<=[/=]):[^/&?]+|\\*"

typedef struct {
    const ScFolder *production, *preview;
    GPtrArray *known; /* char *: the paths that work on production, in each of their spellings. */
    GArray *found;
    guint samples_per_rule;
} Search;

typedef enum {
    WORKS,
    FALLS_BACK,
    IS_MISSING,
    FAILS
} Fate;

typedef struct {
    Fate fate;
    const ScRedirect *first_rule;
    char *end; /* The last address on the site. */
} Trip;

static void clear_trip(Trip *trip)
{
    g_free(trip->end);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Trip, clear_trip)

/* What lies on another host or needs a function is taken to work. */
static Fate fate_of(const ScRoute *route)
{
    if (route->status == 404)
        return IS_MISSING;
    if (route->status >= 400 && route->status != SC_STATUS_NOT_PROXIED)
        return FAILS;
    return route->rule != NULL && sc_redirect_catches_all(route->rule) && route->file != NULL ? FALLS_BACK
                                                                                              : WORKS;
}

static Trip follow(const ScFolder *folder, const char *address)
{
    Trip trip = {.fate = IS_MISSING, .end = g_strdup(address)};
    for (int hop = 0; hop < MAX_HOPS; hop++) {
        trip.end[strcspn(trip.end, "#")] = '\0';
        g_auto(GStrv) parts = g_strsplit(trip.end, "?", 2);
        g_auto(ScRoute) route =
            sc_static_route(folder, &(ScServerRequest){.method = "GET", .path = parts[0], .query = parts[1]});
        trip.first_rule = hop == 0 ? route.rule : trip.first_rule;
        if (route.location == NULL || *route.location != '/') {
            trip.fate = fate_of(&route);
            break;
        }
        g_free(trip.end);
        trip.end = g_steal_pointer(&route.location);
    }
    return trip;
}

static Fate fate_on(const ScFolder *folder, const char *address)
{
    g_auto(Trip) trip = follow(folder, address);
    return trip.fate;
}

/* Its source and query, as an address with placeholders. */
static char *template_of(const ScRedirect *rule)
{
    GString *template = g_string_new(*rule->source != '\0' ? rule->source : "/");
    for (const cJSON *field = rule->query->child; field != NULL; field = field->next) {
        g_string_append_c(template, field == rule->query->child ? '?' : '&');
        g_string_append_c(g_string_append_uri_escaped(template, field->string, NULL, false), '=');
        g_string_append_uri_escaped(template, field->valuestring, ":", false);
    }
    return g_string_free(template, FALSE);
}

/* Of a placeholder's group in the expression of its target. */
static char *group_name(const GMatchInfo *placeholder)
{
    g_autofree char *written = g_match_info_fetch(placeholder, 0);
    return g_strdup_printf("v%u", g_str_hash(*written == '*' ? ":splat" : written));
}

/* Matches the paths that the rule's target can become. NULL if it has none of the template's placeholders. */
static GRegex *target_expression(const ScRedirect *rule, const char *template)
{
    g_autofree char *path = g_strndup(rule->target, strcspn(rule->target, "?#"));
    g_autofree char *encoded = sc_url_normalize_escapes(path);
    g_autofree char *escaped = g_regex_escape_string(encoded, -1);
    g_autoptr(GString) expression = g_string_new(escaped);
    guint groups = 0;
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(sc_text_regex(PLACEHOLDER), template, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *written = g_match_info_fetch(match, 0);
        g_autofree char *placeholder = g_regex_escape_string(*written == '*' ? ":splat" : written, -1);
        g_autofree char *name = group_name(match);
        g_autofree char *group = g_strdup_printf("(?<%s>%s)", name, *written == '*' ? ".*" : "[^/]+");
        groups += g_string_replace(expression, placeholder, group, 0);
    }
    g_string_append(expression, "$");
    return groups > 0 && *path == '/'
               ? g_regex_new(expression->str, G_REGEX_ANCHORED | G_REGEX_DUPNAMES | G_REGEX_RAW, 0, NULL)
               : NULL;
}

static gboolean append_value(const GMatchInfo *placeholder, GString *address, gpointer values)
{
    g_autofree char *name = group_name(placeholder);
    g_autofree char *value = values != NULL ? g_match_info_fetch_named(values, name) : NULL;
    g_string_append(address, value != NULL ? value : MADE_UP);
    return FALSE;
}

/* `values` may be NULL. */
static char *fill(const char *template, GMatchInfo *values)
{
    return g_regex_replace_eval(sc_text_regex(PLACEHOLDER), template, -1, 0, 0, append_value, values, NULL);
}

/* Where a rewrite has given way to pages of their own, an address that we make up is rightly missing. */
static bool may_be_prerendered(const Search *search, const ScRedirect *rule)
{
    if (sc_redirect_moves(rule) || rule->plain_hash != 0)
        return false;
    if (search->preview == NULL || sc_redirect_catches_all(rule))
        return true;
    SC_EACH_POINTER (const char, page, search->preview->pages) {
        g_autofree char *path = g_uri_escape_string(page, "/", false);
        g_autofree char *folder = g_path_get_dirname(path);
        g_autofree char *pretty = NULL;
        bool fits = sc_source_matches(rule->source, path) || sc_source_matches(rule->source, folder);
        g_autofree char *old = fits ? sc_files_find(&search->production->files, path, &pretty) : NULL;
        if (fits && old == NULL)
            return true;
    }
    return false;
}

/* Addresses (char *) that the rule may match. */
static GPtrArray *samples_of(const Search *search, const ScRedirect *rule)
{
    GPtrArray *samples = g_ptr_array_new_with_free_func(g_free);
    g_autofree char *template = template_of(rule);
    g_autoptr(GRegex) target = target_expression(rule, template);
    size_t plain_length = strspn(rule->target, G_CSET_a_2_z G_CSET_A_2_Z G_CSET_DIGITS "/-_");
    for (guint i = 0; target != NULL && i < search->known->len && samples->len < search->samples_per_rule;
         i++) {
        g_autoptr(GMatchInfo) values = NULL;
        const char *path = search->known->pdata[i];
        if (strncmp(path, rule->target, plain_length) == 0 && g_regex_match(target, path, 0, &values))
            g_ptr_array_add(samples, fill(template, values));
    }
    if (samples->len == 0 && !may_be_prerendered(search, rule))
        g_ptr_array_add(samples, fill(template, NULL));
    return samples;
}

static void add_found(const Search *search, const ScRedirect *rule, const char *address, Fate fate)
{
    g_auto(Trip) before = follow(search->production, address);
    size_t plain_length = strcspn(rule->source, ":*");
    bool has_folder = rule->plain_hash == 0 && plain_length > 1 && rule->source[plain_length - 1] == '/';
    ScOldAddress old = {g_strdup(address), g_steal_pointer(&before.end),
                        has_folder ? g_strndup(rule->source, plain_length) : NULL, fate == FALLS_BACK};
    g_array_append_val(search->found, old);
}

/* Returns whether the rule leads anywhere on production. One page that was deleted takes its old address with
 * it, which is no fault of a rule that still serves other pages. */
static bool try_rule(const Search *search, const ScRedirect *rule)
{
    g_autoptr(GPtrArray) samples = samples_of(search, rule);
    const char *lost_with_its_page = NULL;
    bool still_serves = false;
    SC_EACH_POINTER (const char, address, samples) {
        g_auto(Trip) before = follow(search->production, address);
        if (before.first_rule != rule || before.fate >= IS_MISSING)
            continue;
        g_ptr_array_add(search->known, g_strndup(address, strcspn(address, "?")));
        g_auto(Trip) now =
            search->preview != NULL ? follow(search->preview, address) : (Trip){.fate = IS_MISSING};
        bool is_lost =
            now.fate == IS_MISSING ||
            (now.fate == FALLS_BACK && (before.fate == WORKS || !g_str_equal(before.end, now.end)));
        if (is_lost && (search->preview == NULL || g_str_equal(before.end, address) ||
                        fate_on(search->preview, before.end) != IS_MISSING)) {
            add_found(search, rule, address, now.fate);
            return true;
        }
        still_serves |= !is_lost;
        lost_with_its_page = lost_with_its_page == NULL && is_lost ? address : lost_with_its_page;
    }
    if (lost_with_its_page != NULL && !still_serves)
        add_found(search, rule, lost_with_its_page, IS_MISSING);
    return still_serves || lost_with_its_page != NULL;
}

/* The spelling of Pretty URLs comes first. */
static void add_spellings(GPtrArray *known, const char *page)
{
    g_autofree char *escaped = g_uri_escape_string(page, "/", false);
    char *path = sc_url_normalize_escapes(escaped);
    char *stem = g_regex_replace_literal(sc_text_regex("((?<=/)index)?\\.html?$"), path, -1, 0, "", 0, NULL);
    g_ptr_array_add(known, stem);
    g_ptr_array_add(known, g_str_has_suffix(stem, "/") ? g_strndup(stem, strlen(stem) - 1)
                                                       : g_strconcat(stem, "/", NULL));
    g_ptr_array_add(known, path);
}

static void clear_address(ScOldAddress *old)
{
    g_free(old->address);
    g_free(old->end);
    g_free(old->folder);
}

GArray *sc_old_addresses_find(const ScFolder *production, const ScFolder *preview)
{
    g_autoptr(GPtrArray) known = g_ptr_array_new_with_free_func(g_free);
    guint patterns = 1;
    SC_EACH_POINTER (const ScRedirect, rule, production->redirects)
        patterns += rule->plain_hash == 0;
    Search search = {production, preview, known, g_array_new(FALSE, FALSE, sizeof(ScOldAddress)),
                     CLAMP(ALL_SAMPLES / patterns, MIN_SAMPLES, MAX_SAMPLES)};
    g_array_set_clear_func(search.found, (GDestroyNotify)clear_address);
    for (guint i = 0; i < production->pages->len && production->redirects->len > 0; i++)
        add_spellings(known, production->pages->pdata[i]);
    /* One rule's target may be another's source, whose addresses have to be known first. */
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    for (int round = 0; round < MAX_CHAINED_PATTERNS; round++) {
        SC_EACH_POINTER (const ScRedirect, rule, production->redirects) {
            bool shows_page =
                rule->status == 200 && *rule->target == '/' && !g_str_has_prefix(rule->target, "/.netlify/");
            if ((sc_redirect_moves(rule) || shows_page) && !g_hash_table_contains(done, rule) &&
                try_rule(&search, rule))
                g_hash_table_add(done, (gpointer)rule);
        }
    }
    return search.found;
}
