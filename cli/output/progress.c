#include "cli/output/progress.h"

#include "cli/output/console.h"
#include "model/secrets/mask.h"
#include "model/secrets/privacy.h"
#include "model/text.h"
#include "report/progress.h"

#define BAR_INTERVAL_MS 80
#define LINE_INTERVAL_MS 10000

static void draw(const char *bar)
{
    (void)fprintf(stderr, "\r%s\033[K", bar);
}

static void show(const ScProgress *progress, const ScProgressState *state)
{
    g_autofree char *text = progress->is_live ? sc_progress_format_bar(state, sc_console_width(stderr),
                                                                       sc_console_has_colour(stderr))
                                              : sc_progress_format_line(state);
    if (progress->is_live)
        draw(text);
    else
        sc_console_say("%s", text);
}

/* A new noun, or a count that starts again, begins a new estimate. */
static void on_progress(const char *noun, unsigned done, unsigned total, void *data)
{
    ScProgress *progress = data;
    if (noun == NULL && progress->is_live && progress->noun != NULL)
        draw("");
    if (noun == NULL || progress->options->quiet)
        return;
    gint64 now_ms = g_get_monotonic_time() / 1000;
    bool begins = !sc_text_equal(noun, progress->noun) || done < progress->done;
    if (begins) {
        progress->noun = noun;
        progress->began_ms = progress->shown_ms = now_ms;
    }
    progress->done = done;
    bool is_due = now_ms - progress->shown_ms >= (progress->is_live ? BAR_INTERVAL_MS : LINE_INTERVAL_MS);
    if (is_due || (progress->is_live && (begins || done >= total))) {
        progress->shown_ms = now_ms;
        show(progress, &(ScProgressState){noun, done, total, now_ms - progress->began_ms});
    }
}

static bool must_hide_reference(const ScOptions *options)
{
    return sc_console_is_public() && sc_credentials_sign_in(options->job.reference.credentials);
}

char *sc_progress_redact(const ScOptions *options, const char *text)
{
    g_autofree char *shown = must_hide_reference(options) ? sc_conceal_urls(text) : g_strdup(text);
    return sc_mask_text(shown);
}

static void on_notice(ScNoticeKind kind, const char *text, void *data)
{
    const ScOptions *options = ((const ScProgress *)data)->options;
    if ((kind == SC_NOTICE_DETAIL && !options->verbose) ||
        (kind == SC_NOTICE_QUOTE && (!options->verbose || must_hide_reference(options))) ||
        (kind == SC_NOTICE_STATUS && options->quiet))
        return;
    const char *label = kind == SC_NOTICE_TROUBLE ? "sitecheck: " : "";
    g_autofree char *shown = sc_progress_redact(options, text);
    sc_console_say("%s%s", kind == SC_NOTICE_WARNING ? "Warning: " : label, shown);
}

ScListener sc_progress_listener(ScProgress *progress)
{
    progress->is_live = sc_console_is_terminal(stderr);
    return (ScListener){on_notice, on_progress, .data = progress};
}
