/* `sitecheck sitemap`: lists a site's URLs. */
#include "cli/commands/commands.h"
#include "engine/inventory.h"
#include "cli/output/console.h"
#include "cli/output/staged_file.h"
#include "model/text.h"

static int explain_no_urls(const ScSession *session)
{
    const ScOptions *options = session->options;
    if (session->ended != NULL)
        sc_console_say("sitecheck: %s", session->ended->message);
    if (options->registries != NULL)
        sc_console_say("sitecheck: the registries gave no URL, so nothing was written; add a path that is "
                       "neither a draft nor excluded");
    else if (session->ended != NULL)
        sc_console_say("No URL came from a sitemap or a crawl, so nothing was written.");
    else
        sc_console_say(
            "sitecheck: no URL came from a sitemap or a crawl of %s, so nothing was written; check %s",
            options->url->href,
            options->respect_robots ? "what robots.txt allows, or drop --respect-robots"
                                    : "the URL, and any --exclude");
    return SC_EXIT_INCOMPLETE;
}

static int announce(const ScGathering *gathering, const ScInventoryMeta *meta)
{
    const ScOptions *options = gathering->session->options;
    if (options->quiet)
        return SC_EXIT_PASS;
    g_autofree char *place = sc_inventory_output_describe(gathering->output);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "Wrote %zu URL%s to %s (source: %s%s).", meta->count, sc_text_plural(meta->count),
                    place, meta->source, meta->truncated ? ", truncated" : "");
    if (gathering->other_count > 0)
        g_string_append_printf(
            text, " %zu of them name%s another host, such as %s; --base-url sets the origin.",
            gathering->other_count, gathering->other_count == 1 ? "s" : "", gathering->other_host);
    /* The list itself may be going to stdout. */
    if (sc_staged_file_is_stream(options->output_file)) {
        sc_console_say("%s", text->str);
        return SC_EXIT_PASS;
    }
    g_autofree char *safe = sc_text_one_line(text->str);
    g_autofree char *line = g_strconcat(safe, "\n", NULL);
    return sc_console_print(line, SC_EXIT_PASS);
}

static int write_inventory(const ScGathering *gathering)
{
    const ScSession *session = gathering->session;
    const ScOptions *options = session->options;
    if (session->ended != NULL)
        sc_console_say("sitecheck: %s", session->ended->message);
    /* XML cannot say that it is partial, and a search engine would take it for the whole site. */
    if (session->ended != NULL && options->listing_format == SC_LISTING_XML &&
        g_file_test(options->output_file, G_FILE_TEST_IS_REGULAR)) {
        sc_console_say("The list is not complete, so %s was left as it was.", options->output_file);
        return SC_EXIT_INCOMPLETE;
    }
    ScInventoryMeta meta = {.start_url = (options->url != NULL ? options->url : options->base_url)->href,
                            .source = gathering->source,
                            .count = sc_listing_counts(gathering->listing)->listed,
                            .truncated = gathering->truncated || session->ended != NULL};
    const char *origin = options->base_url != NULL ? options->base_url->origin : gathering->first_origin;
    g_autoptr(GError) error = NULL;
    if (!sc_inventory_output_commit(gathering->output, &meta, origin, &error))
        return sc_console_fail(error);
    int code = announce(gathering, &meta);
    return session->ended != NULL ? SC_EXIT_INCOMPLETE : code;
}

int sc_cmd_sitemap(const ScOptions *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ScInventoryOutput) output = sc_inventory_output_new(options, &error);
    if (output == NULL)
        return sc_console_fail(error);
    if (options->base_url != NULL && !g_str_equal(sc_url_local(options->base_url), "/"))
        sc_console_say("Warning: only the origin of --base-url is used, which is %s.",
                       options->base_url->origin);

    g_autoptr(ScSession) session = sc_session_new(options);
    g_auto(ScGathering) gathering = {.session = session, .output = output};
    if (options->registries == NULL)
        sc_gather_site(&gathering);
    else if (!sc_gather_registries(&gathering, &error))
        return sc_console_fail(error);
    int code = sc_gathering_has_urls(&gathering) ? write_inventory(&gathering) : explain_no_urls(session);
    return sc_session_exit_code(session, code);
}
