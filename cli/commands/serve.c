/* `sitecheck serve`: answers /sitemap.xml and /robots.txt from the registries as they are at that moment. */
#include "cli/commands/commands.h"
#include "cli/commands/main_loop.h"
#include "cli/output/console.h"
#include "serve/server.h"
#include "sitemap/registry.h"
#include "sitemap/write.h"

#include <string.h>

#define FILE_NAME "sitemap.xml"
#define PART_PREFIX "/sitemap-"
#define CACHE_CONTROL "public, max-age=3600"

typedef struct {
    unsigned wanted; /* Only this part's entries are kept. */
    ScSplit split;
    GString *xml;
} Part;

static void on_entry(const ScEntry *entry, void *data)
{
    Part *part = data;
    size_t before = part->xml->len;
    sc_write_xml_entry(part->xml, entry);
    if (sc_split_place(&part->split, part->xml->len - before) != part->wanted)
        g_string_truncate(part->xml, before);
}

/* Returns the registries' warnings, or NULL with `error` set. */
static GPtrArray *build(const ScOptions *options, Part *part, GError **error)
{
    ScListingSettings settings = {.base_url = options->job.base_url,
                                  .excludes = options->job.excludes,
                                  .keeps = options->job.keeps,
                                  .for_search_engines = true,
                                  .on_entry = on_entry,
                                  .data = part};
    g_autoptr(ScListing) listing = sc_listing_new(&settings);
    g_string_append(part->xml, sc_xml_head);
    GPtrArray *warnings = sc_registries_read(options->job.registries, options->job.base_url, listing, error);
    g_string_append(part->xml, sc_xml_tail);
    g_autofree char *omissions = sc_listing_describe_omissions(listing);
    if (warnings != NULL && omissions != NULL)
        g_ptr_array_add(warnings, g_strdup_printf("left out %s; --keep GLOB lists a path anyway", omissions));
    return warnings;
}

static ScReply reply_with(const char *content_type, GString *text)
{
    return (ScReply){.status = 200,
                     .content_type = content_type,
                     .cache_control = CACHE_CONTROL,
                     .body = g_string_free_to_bytes(text)};
}

/* `number` is that of a part, or 0 for the sitemap itself. */
static ScReply reply_with_sitemap(const ScOptions *options, unsigned number)
{
    g_autoptr(GString) xml = g_string_new(NULL);
    Part part = {.wanted = MAX(number, 1), .xml = xml};
    g_autoptr(GError) error = NULL;
    g_autoptr(GPtrArray) warnings = build(options, &part, &error);
    if (warnings == NULL) {
        sc_console_say("sitecheck: answered 500: %s", error->message);
        return sc_reply_plain(500);
    }
    bool is_split = part.split.parts > 1;
    if (number > 0 && (!is_split || number > part.split.parts))
        return sc_reply_plain(404);
    if (number == 0 && is_split)
        sc_write_xml_index(g_string_truncate(xml, 0), options->job.base_url->origin, FILE_NAME,
                           part.split.parts);
    return reply_with("application/xml; charset=utf-8", g_steal_pointer(&xml));
}

/* The number of the part that `path` names, or 0. */
static unsigned part_number(const char *path)
{
    if (!g_str_has_prefix(path, PART_PREFIX))
        return 0;
    unsigned number = (unsigned)g_ascii_strtoull(path + strlen(PART_PREFIX), NULL, 10);
    g_autofree char *name = sc_split_part_name(FILE_NAME, number);
    return g_str_equal(path + 1, name) ? number : 0;
}

static ScReply on_request(const ScServerRequest *request, void *data)
{
    const ScOptions *options = data;
    unsigned number = part_number(request->path);
    if (options->verbose)
        sc_console_say("%s %s", request->method, request->path);
    if (!sc_server_request_reads(request))
        return sc_reply_plain(405);
    if (number > 0 || g_str_equal(request->path, "/" FILE_NAME))
        return reply_with_sitemap(options, number);
    if (!g_str_equal(request->path, "/robots.txt"))
        return sc_reply_plain(404);
    GString *robots = g_string_new("User-agent: *\nAllow: /\n\n");
    g_string_append_printf(robots, "Sitemap: %s/" FILE_NAME "\n", options->job.base_url->origin);
    return reply_with("text/plain; charset=utf-8", robots);
}

/* A mistake in the options should show now, not when a search engine first asks. */
static bool try_registries(const ScOptions *options, GError **error)
{
    g_autoptr(GString) xml = g_string_new(NULL);
    g_autoptr(GPtrArray) warnings = build(options, &(Part){.xml = xml}, error);
    for (guint i = 0; warnings != NULL && i < warnings->len; i++)
        sc_console_say("Warning: %s", (const char *)warnings->pdata[i]);
    sc_warn_of_base_path(options->job.base_url);
    return warnings != NULL;
}

int sc_cmd_serve(const ScOptions *options)
{
    g_autoptr(GError) error = NULL;
    if (!try_registries(options, &error))
        return sc_console_fail(error);
    g_autoptr(ScMainLoop) main_loop = sc_main_loop_new(0);
    ScServerSettings settings = {
        .host = options->host, .port = (int)options->port, .on_request = on_request, .data = (void *)options};
    g_autoptr(ScServer) server = sc_server_start(&main_loop->loop, &settings, &error);
    if (server == NULL) {
        sc_console_say("sitecheck: %s; choose another --port or --host", error->message);
        return SC_EXIT_BAD_INPUT;
    }
    bool is_ipv6 = strchr(options->host, ':') != NULL;
    if (!options->quiet)
        sc_console_say("Serving http://%s%s%s:%d/" FILE_NAME " and /robots.txt. Ctrl-C stops it.",
                       is_ipv6 ? "[" : "", options->host, is_ipv6 ? "]" : "", sc_server_port(server));
    sc_main_loop_run(main_loop);
    return SC_EXIT_PASS;
}
