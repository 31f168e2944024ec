/* `sitecheck sitemap`: lists a site's URLs. */
#include "cli/commands/commands.h"
#include "cli/commands/main_loop.h"
#include "cli/output/console.h"
#include "cli/output/inventory_output.h"
#include "cli/output/progress.h"
#include "cli/output/staged_file.h"
#include "model/text.h"

void sc_warn_of_base_path(const ScUrl *base_url)
{
    if (base_url != NULL && !g_str_equal(sc_url_local(base_url), "/"))
        sc_console_say("Warning: only the origin of --base-url is used, which is %s.", base_url->origin);
}

static int explain_no_urls(const ScOptions *options, bool was_stopped)
{
    if (options->job.registries != NULL)
        sc_console_say("sitecheck: the registries gave no URL, so nothing was written; add a path that is "
                       "neither a draft nor excluded");
    else if (was_stopped)
        sc_console_say("No URL came from a sitemap or a crawl, so nothing was written.");
    else
        sc_console_say(
            "sitecheck: no URL came from a sitemap or a crawl of %s, so nothing was written; check %s",
            options->job.site.url->href,
            options->job.respect_robots ? "what robots.txt allows, or drop --respect-robots"
                                        : "the URL, and any --exclude");
    return SC_EXIT_INCOMPLETE;
}

static int announce(const ScOptions *options, const ScInventoryOutput *output, const ScInventory *inventory,
                    const ScInventoryMeta *meta)
{
    if (options->quiet)
        return SC_EXIT_PASS;
    g_autofree char *place = sc_inventory_output_describe(output);
    g_autoptr(GString) text = g_string_new(NULL);
    g_string_printf(text, "Wrote %zu URL%s to %s (source: %s%s).", meta->count, sc_text_plural(meta->count),
                    place, meta->source, meta->truncated ? ", truncated" : "");
    if (inventory->other_count > 0)
        g_string_append_printf(
            text, " %zu of them name%s another host, such as %s; --base-url sets the origin.",
            inventory->other_count, inventory->other_count == 1 ? "s" : "", inventory->other_host);
    /* The list itself may be going to stdout. */
    if (sc_staged_file_is_stream(options->output_file)) {
        sc_console_say("%s", text->str);
        return SC_EXIT_PASS;
    }
    g_autofree char *safe = sc_text_one_line(text->str);
    g_autofree char *line = g_strconcat(safe, "\n", NULL);
    return sc_console_print(line, SC_EXIT_PASS);
}

static int write_inventory(const ScOptions *options, ScInventoryOutput *output, const ScInventory *inventory,
                           bool was_stopped)
{
    /* XML cannot say that it is partial, and a search engine would take it for the whole site. */
    if (was_stopped && options->listing_format == SC_LISTING_XML &&
        g_file_test(options->output_file, G_FILE_TEST_IS_REGULAR)) {
        sc_console_say("The list is not complete, so %s was left as it was.", options->output_file);
        return SC_EXIT_INCOMPLETE;
    }
    ScInventoryMeta meta = {
        .start_url = (options->job.site.url != NULL ? options->job.site.url : options->job.base_url)->href,
        .source = inventory->source,
        .count = inventory->count,
        .truncated = inventory->truncated || was_stopped};
    const char *origin =
        options->job.base_url != NULL ? options->job.base_url->origin : inventory->first_origin;
    g_autoptr(GError) error = NULL;
    if (!sc_inventory_output_commit(output, &meta, origin, &error))
        return sc_console_fail(error);
    int code = announce(options, output, inventory, &meta);
    return was_stopped ? SC_EXIT_INCOMPLETE : code;
}

int sc_cmd_sitemap(const ScOptions *options)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(ScInventoryOutput) output = sc_inventory_output_new(options, &error);
    if (output == NULL)
        return sc_console_fail(error);
    sc_warn_of_base_path(options->job.base_url);

    ScJob job = options->job;
    job.on_entry = sc_inventory_output_add;
    job.entry_data = output;
    ScProgress progress = {.options = options};
    ScListener listener = sc_progress_listener(&progress);
    g_autoptr(ScMainLoop) main_loop = sc_main_loop_new(0);
    g_autoptr(ScEngine) engine =
        sc_engine_start(&main_loop->loop, main_loop->browsers, &job, &listener, sc_main_loop_stop, main_loop);
    if (!sc_main_loop_run(main_loop)) {
        sc_engine_cancel(engine, sc_main_loop_stop_reason(main_loop));
        sc_main_loop_run(main_loop);
    }
    const ScInventory *inventory = sc_engine_inventory(engine);
    const GError *stopped = sc_engine_error(engine);
    int code = stopped != NULL ? sc_console_fail(stopped) : SC_EXIT_PASS;
    if (stopped == NULL || options->job.registries == NULL)
        code = inventory != NULL ? write_inventory(options, output, inventory, stopped != NULL)
                                 : explain_no_urls(options, stopped != NULL);
    return sc_main_loop_exit_code(main_loop, code);
}
