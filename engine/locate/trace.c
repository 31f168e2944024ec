#include "engine/locate/trace.h"

#include "model/json.h"
#include "model/known.h"
#include "model/source/declaration.h"
#include "model/source/names.h"
#include "model/text.h"

#include <string.h>

#define MAX_FILE_CHARS 1000

typedef enum {
    TRACE_WAITS,
    TRACE_ENDS,
    TRACE_PASSES_ON, /* The code is not the site's own. */
} Progress;

/* A map, and the address that the names in it start from. */
typedef struct {
    const ScSourceMap *map; /* NULL if there is none that can be used. */
    ScUrl *base;
} Mapping;

static void clear_mapping(Mapping *mapping)
{
    sc_url_free(mapping->base);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Mapping, clear_mapping)

/* False while it is being fetched. `link` is as the file at `holder` gives it, or NULL. */
static bool get_mapping(const ScTracer *tracer, const ScUrl *holder, const char *link, Mapping *mapping)
{
    if (sc_text_is_blank(link))
        return true;
    bool is_inline = g_str_has_prefix(link, "data:");
    mapping->base = is_inline ? sc_url_copy(holder) : sc_url_resolve(holder, link);
    if (mapping->base == NULL)
        return true;
    const ScSiteFile *file =
        sc_site_files_get(tracer->files, SC_FILE_MAP, is_inline ? link : mapping->base->href);
    mapping->map = file != NULL ? file->map : NULL;
    return file != NULL;
}

static ScLocation location_at(const ScTracer *tracer, const char *file, ScPosition position)
{
    if (sc_text_is_blank(file) || MIN(position.line, position.column) < 0)
        return (ScLocation){0};
    g_autofree char *clipped = sc_text_clip(file, MAX_FILE_CHARS);
    g_autofree char *name = sc_text_one_line(clipped);
    return (ScLocation){sc_run_intern(tracer->run, name), .line = (unsigned)position.line + 1,
                        .column = (unsigned)position.column + 1};
}

/* The query of a script or a stylesheet only defeats caches. A folder's address lasts only as long as the
 * run, so its files go by their paths. */
static ScLocation served_location(const ScTracer *tracer, const ScUrl *url, ScPosition position)
{
    bool is_asset = sc_text_matches(url->path, "\\.(css|m?js)$");
    g_autofree char *address = g_strndup(url->href, strcspn(url->href, is_asset ? "?#" : "#"));
    if (tracer->folder == NULL || !sc_url_same_origin(url, tracer->site->start))
        return location_at(tracer, address, position);
    g_autofree char *decoded = sc_url_decode(url->path);
    g_autofree char *path =
        g_build_filename(tracer->folder, decoded, g_str_has_suffix(decoded, "/") ? "index.html" : NULL, NULL);
    return location_at(tracer, g_file_test(path, G_FILE_TEST_IS_REGULAR) ? path : address, position);
}

static Progress follow_map(const ScTracer *tracer, const Mapping *mapping, ScPosition position,
                           ScLocation *location)
{
    ScOriginal original = {0};
    if (mapping->map == NULL || !sc_source_map_find(mapping->map, position, &original))
        return TRACE_ENDS;
    g_autofree char *path = sc_source_path(original.source, mapping->base);
    if (original.is_ignored || sc_source_is_foreign(path))
        return TRACE_PASSES_ON;
    *location = location_at(tracer, path, original.position);
    return TRACE_ENDS;
}

static Progress trace_frame(const ScTracer *tracer, const ScUrl *url, ScPosition position, bool is_inline,
                            ScLocation *location)
{
    if (!sc_site_owns(tracer->site, url) || sc_url_is_noise(url, tracer->site->start))
        return TRACE_PASSES_ON;
    const ScSiteFile *script =
        is_inline ? &(ScSiteFile){0} : sc_site_files_get(tracer->files, SC_FILE_SCRIPT, url->href);
    g_auto(Mapping) mapping = {0};
    if (script == NULL || !get_mapping(tracer, url, script->map_link, &mapping))
        return TRACE_WAITS;
    Progress progress = follow_map(tracer, &mapping, position, location);
    if (progress != TRACE_ENDS || location->file != NULL)
        return progress;
    if (!is_inline && sc_source_is_foreign(url->path))
        return TRACE_PASSES_ON;
    *location = served_location(tracer, url, position);
    return TRACE_ENDS;
}

/* With webpack, the dev server of Next.js runs each module by eval(), and gives its map on request. */
static Progress trace_evaluated(const ScTracer *tracer, const char *name, ScPosition position,
                                ScLocation *location)
{
    if (sc_source_is_foreign(name))
        return TRACE_PASSES_ON;
    g_autofree char *escaped = g_uri_escape_string(name, NULL, FALSE);
    g_autofree char *link = g_str_has_prefix(name, "webpack-internal:")
                                ? g_strconcat("/__nextjs_source-map?filename=", escaped, NULL)
                                : NULL;
    g_auto(Mapping) mapping = {0};
    return get_mapping(tracer, tracer->site->start, link, &mapping)
               ? follow_map(tracer, &mapping, position, location)
               : TRACE_WAITS;
}

/* Whether the code is in a document. One that a journey has reached, such as an order's confirmation, must
 * not be asked for again. */
static bool is_page(const ScFinding *finding, const ScUrl *url)
{
    const ScTrail *steps = finding->variant.steps;
    return g_str_equal(url->href, finding->page) ||
           (steps != NULL && !sc_trail_is_explored(steps) &&
            !sc_text_matches(url->path, "\\.(m?js|[jt]sx?|vue|svelte)$"));
}

bool sc_trace_stack(const ScTracer *tracer, const ScFinding *finding, ScLocation *location)
{
    g_auto(GStrv) frames = g_strsplit(finding->stack, "\n", -1);
    Progress progress = TRACE_PASSES_ON;
    for (char **frame = frames; *frame != NULL && progress == TRACE_PASSES_ON; frame++) {
        g_auto(GStrv) words = g_strsplit(*frame, " ", 3);
        if (g_strv_length(words) < 3)
            break;
        ScPosition position = {(int)g_ascii_strtoll(words[0], NULL, 10),
                               (int)g_ascii_strtoll(words[1], NULL, 10)};
        g_autoptr(ScUrl) url = sc_url_parse(words[2]);
        if (url != NULL)
            progress = trace_frame(tracer, url, position, is_page(finding, url), location);
        else
            progress = trace_evaluated(tracer, words[2], position, location);
    }
    return progress != TRACE_WAITS;
}

static ScPosition start_of(const cJSON *span)
{
    return (ScPosition){sc_json_int(span, "startLine"), sc_json_int(span, "startColumn")};
}

/* A script may have written the element, or changed its text, so the page is asked what it has there. */
static bool trace_style_element(const ScTracer *tracer, const ScUrl *page, ScPosition start,
                                const ScDeclaration *declaration, ScLocation *location)
{
    ScPosition within = declaration->position;
    ScPosition position = {start.line + within.line, within.column + (within.line == 0 ? start.column : 0)};
    const ScSiteFile *file = sc_site_files_get(tracer->files, SC_FILE_PAGE, page->href);
    if (file != NULL && file->text != NULL &&
        sc_declaration_is_at(file->text, position, declaration->property))
        *location = served_location(tracer, page, position);
    return file != NULL;
}

/* Vite names a style element's file by its path, from which the names in its map start. */
static ScUrl *holder_of(const ScTracer *tracer, const cJSON *culprit, const ScUrl *sheet)
{
    const char *file = sc_json_string(culprit, "file");
    g_autofree char *address = file != NULL ? g_strconcat("/@fs", file, NULL) : NULL;
    ScUrl *holder = address != NULL ? sc_url_resolve(tracer->site->start, address) : NULL;
    return holder != NULL ? holder : sc_url_copy(sheet != NULL ? sheet : tracer->site->start);
}

bool sc_trace_culprit(const ScTracer *tracer, const cJSON *culprit, ScLocation *location)
{
    const cJSON *header = sc_json_get(culprit, "header");
    ScDeclaration declaration = {sc_json_string(culprit, "property"), sc_json_string(culprit, "value"),
                                 start_of(sc_json_get(culprit, "span")),
                                 start_of(sc_json_get(culprit, "ruleSpan"))};
    /* Rules that a script has inserted are in no text. */
    if (header == NULL || declaration.property == NULL || declaration.value == NULL ||
        sc_json_bool(header, "isMutable"))
        return true;
    g_autoptr(ScUrl) sheet =
        sc_json_bool(header, "hasSourceURL") ? NULL : sc_url_parse(sc_json_string(header, "sourceURL"));
    g_autoptr(ScUrl) holder = holder_of(tracer, culprit, sheet);
    g_auto(Mapping) mapping = {0};
    if (!get_mapping(tracer, holder, sc_json_string(header, "sourceMapURL"), &mapping))
        return false;
    ScOriginal original = {0};
    if (mapping.map != NULL && sc_declaration_find(mapping.map, &declaration, &original)) {
        g_autofree char *path = sc_source_path(original.source, mapping.base);
        *location = location_at(tracer, *path != '<' ? path : NULL, original.position);
    }
    if (location->file != NULL)
        return true;
    if (sc_json_bool(culprit, "isVerbatim"))
        *location = location_at(tracer, sc_json_string(culprit, "file"), declaration.position);
    else if (sheet != NULL && sc_json_bool(header, "isInline"))
        return trace_style_element(tracer, sheet, start_of(header), &declaration, location);
    else if (sheet != NULL)
        *location = served_location(tracer, sheet, declaration.position);
    return true;
}
