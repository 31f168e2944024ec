/* Builds a page's facts from a line of text, and runs the rules on them without a browser. */
#pragma once

#include "checks/audit.h"
#include "checks/compare/compare.h"
#include "checks/registry.h"
#include "checks/triage/triage.h"
#include "model/record/record.h"

#include <stddef.h>
#include <stdlib.h>
#include <string.h>

#define SITE "https://shop.example"

/* A working page on which no rule fires. A test's own traits follow these, and override them. */
#define HEALTHY \
    "status=200|has_document|drawn|text=Beans|title=Beans|lang=en|canonical=" SITE "/a|h1=Beans|" \
    "description=Fresh beans|og:title=Beans|og:description=Fresh|og:image=" SITE \
    "/card.png|twitter:card=summary"

static inline const char *on_site(ScFacts *facts, const char *value)
{
    g_autofree char *url = value != NULL && *value == '/' ? g_strconcat(SITE, value, NULL) : NULL;
    return sc_facts_keep(facts, url != NULL ? url : value);
}

/* `title=A` sets a text and `title` clears it; `drawn` sets a flag and `drawn=no` clears it. */
static inline bool set_field(ScFacts *facts, const char *name, const char *value)
{
#define FIELD(name) \
    { \
#name, offsetof(ScFacts, name) \
    }
    static const struct {
        const char *name;
        size_t offset;
    } texts[] = {FIELD(title),   FIELD(lang),  FIELD(canonical),  FIELD(robots),       FIELD(header_robots),
                 FIELD(overlay), FIELD(flaky), FIELD(view.lines), FIELD(view.answers), FIELD(text)},
      flags[] = {FIELD(has_document),  FIELD(drawn),        FIELD(challenged),
                 FIELD(unsettled),     FIELD(view.loading), FIELD(like_not_found),
                 FIELD(asks_password), FIELD(is_file),      FIELD(off_site)};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++) {
        if (g_str_equal(name, texts[i].name)) {
            G_STRUCT_MEMBER(const char *, facts, texts[i].offset) = value;
            return true;
        }
    }
    for (size_t i = 0; i < G_N_ELEMENTS(flags); i++) {
        if (g_str_equal(name, flags[i].name)) {
            G_STRUCT_MEMBER(bool, facts, flags[i].offset) = value == NULL;
            return true;
        }
    }
    return false;
}

/* `script=/a.js 404`: a request, with its status. */
static inline bool add_request(ScFacts *facts, const char *name, const char *value)
{
    static const char *const kinds[] = {[SC_RESOURCE_IMAGE] = "image",
                                        [SC_RESOURCE_SCRIPT] = "script",
                                        [SC_RESOURCE_FONT] = "font",
                                        [SC_RESOURCE_FETCH] = "fetch"};
    for (ScResourceKind kind = 0; kind < G_N_ELEMENTS(kinds); kind++) {
        if (g_strcmp0(name, kinds[kind]) != 0)
            continue;
        g_auto(GStrv) words = g_strsplit(value, " ", 2);
        ScResource resource = {.url = sc_facts_keep(facts, words[0]),
                               .kind = kind,
                               .status = (int)strtol(words[1], NULL, 10),
                               .own = g_str_has_prefix(value, SITE)};
        g_array_append_val(facts->resources, resource);
        return true;
    }
    return false;
}

/* `img=/a.png failed`, `json_ld=invalid`, `error=Text`, `link=/b` and the like. */
static inline bool add_item(ScFacts *facts, const char *name, const char *value)
{
    if (g_str_equal(name, "img")) {
        g_autofree char *url = g_strndup(value, strcspn(value, " "));
        ScImage image = {.url = sc_facts_keep(facts, url),
                         .selector = "img",
                         .failed = strstr(value, " failed") != NULL,
                         .sourceless = *url == '\0',
                         .needs_alt = strstr(value, " no-alt") != NULL};
        g_array_append_val(facts->images, image);
    } else if (g_str_equal(name, "json_ld")) {
        cJSON *block = cJSON_CreateObject();
        sc_json_add_string(block, "error", g_str_equal(value, "invalid") ? value : NULL);
        sc_json_add_string(block, "excerpt", "{");
        cJSON_AddBoolToObject(block, "lacksType", g_str_equal(value, "untyped"));
        cJSON_AddItemToObject(block, "types", cJSON_CreateStringArray(&value, 1));
        sc_record_append(facts, block, "json_ld");
    } else if (g_str_equal(name, "error") || g_str_equal(name, "exception")) {
        g_array_append_val(facts->log, ((ScLogEntry){.text = value, .is_exception = name[1] == 'x'}));
    } else if (g_str_equal(name, "link") || g_str_equal(name, "far_link")) {
        g_array_append_val(facts->links, ((ScSeenLink){sc_url_parse(value), value, .beyond = *name == 'f'}));
    } else if (g_str_equal(name, "mixed") || g_str_equal(name, "id")) {
        g_ptr_array_add(*name == 'm' ? facts->mixed : facts->anchors, (gpointer)value);
    } else if (g_str_equal(name, "h1")) {
        value != NULL ? g_ptr_array_add(facts->h1, (gpointer)value) : g_ptr_array_set_size(facts->h1, 0);
    } else {
        return false;
    }
    return true;
}

/* `heading=Care`, `p=Text`, `block=image`, `class=card` and `wrappers=3` make the outline. */
static inline bool add_to_outline(ScOutline *outline, const char *name, const char *value)
{
    if (g_str_equal(name, "heading") || g_str_equal(name, "p"))
        g_array_append_val(outline->blocks, ((ScBlock){.text = value, .level = *name == 'h'}));
    else if (g_str_equal(name, "block"))
        g_array_append_val(outline->blocks,
                           ((ScBlock){.kind = *value == 'i' ? SC_BLOCK_IMAGE : SC_BLOCK_TABLE, .text = ""}));
    else if (g_str_equal(name, "class"))
        g_ptr_array_add(outline->classes, (gpointer)value);
    else if (g_str_equal(name, "wrappers"))
        outline->wrappers = (int)strtol(value, NULL, 10);
    else
        return false;
    return true;
}

static inline void add_trait(ScFacts *facts, const char *name, const char *value)
{
    if (set_field(facts, name, value) || add_request(facts, name, value) || add_item(facts, name, value) ||
        add_to_outline(&facts->outline, name, value))
        return;
    if (g_str_equal(name, "status")) {
        facts->status = (int)strtol(value, NULL, 10);
    } else if (g_str_equal(name, "failure")) {
        facts->failure = SC_FAILURE_OTHER;
        facts->reason = value;
    } else if (g_str_equal(name, "ends")) {
        g_array_append_val(facts->redirects, ((ScHop){facts->url->href, 301}));
        sc_url_free(facts->final_url);
        facts->final_url = sc_url_parse(value);
    } else if (g_str_equal(name, "skips")) { /* That gatherer has not run. */
        g_datalist_remove_data(&facts->sections, value);
    } else if (g_str_equal(name, "description") || strchr(name, ':') != NULL) {
        g_array_prepend_val(facts->tags, ((ScTag){sc_facts_keep(facts, name), value}));
    } else { /* An element in the list of the gatherer with this name. */
        g_assert_nonnull(sc_facts_get(facts, name));
        g_array_append_val((GArray *)sc_facts_get(facts, name), ((ScElement){value, "div"}));
    }
}

/* The healthy page at `path`, changed by `traits`: NAME or NAME=VALUE, with "|" between them. A value that
 * starts with a slash is on the site. Every gatherer has run, but nothing was pressed. */
static inline ScFacts *facts_of(const char *path, const char *traits)
{
    g_autofree char *href = g_strconcat(SITE, path, NULL);
    g_autoptr(ScUrl) url = sc_url_parse(href);
    ScFacts *facts = sc_facts_new(url);
    facts->anchors = g_ptr_array_new();
    g_auto(GStrv) gatherers = sc_rules_gatherers(~(unsigned)SC_PASS_PRESS, true);
    for (char **name = gatherers; *name != NULL; name++)
        sc_record_set(facts, cJSON_CreateArray(), "%s", *name);
    g_autofree char *all = g_strconcat(HEALTHY, *traits != '\0' ? "|" : "", traits, NULL);
    g_auto(GStrv) list = g_strsplit(all, "|", -1);
    for (char **trait = list; *trait != NULL; trait++) {
        g_auto(GStrv) parts = g_strsplit(*trait, "=", 2);
        add_trait(facts, parts[0], on_site(facts, parts[1]));
    }
    return facts;
}

/* A path that is a number, as in /404.png, gets that status. Any other gives an image. */
static inline void answer_probes(const GPtrArray *probes)
{
    for (guint i = 0; i < probes->len; i++) {
        ScProbe *probe = probes->pdata[i];
        int status = (int)strtol(probe->url->path + 1, NULL, 10);
        ScResponse response = {.url = sc_url_copy(probe->url),
                               .status = status != 0 ? status : 200,
                               .content_type = g_strdup("image/png"),
                               .cookies = g_ptr_array_new(),
                               .body = g_string_new("\x89PNG\r\n\x1A\n....")};
        probe->response = g_memdup2(&response, sizeof response);
    }
}

/* The finished run, with every pass, of the NULL-terminated `pages`. The first is compared with `reference`,
 * unless that is NULL. */
static inline ScRun *judge(ScFacts *const *pages, const ScFacts *reference)
{
    g_autoptr(ScUrl) start = sc_url_parse(SITE "/");
    g_autoptr(ScUrl) production = sc_url_parse("https://production.example/");
    ScAuditSettings settings = {
        .site = &(ScSite){.start = start}, .production = production, .probe_links = true};
    ScRun *run = sc_run_new();
    run->passes = ~0U;
    g_autoptr(ScAudit) audit = sc_audit_new(&settings, run, NULL);
    for (ScFacts *const *page = pages; *page != NULL; page++)
        sc_audit_page(audit, *page, false);
    if (reference != NULL)
        sc_compare_page(&(ScPairing){&settings, &settings, .preview = pages[0], .reference = reference}, run);
    answer_probes(sc_audit_probes(audit));
    sc_audit_conclude(audit);
    sc_checks_finish(run, (const ScRun *const[]){NULL});
    return run;
}
