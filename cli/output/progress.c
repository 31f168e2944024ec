#include "cli/output/progress.h"

#include "cli/output/console.h"
#include "model/text.h"
#include "report/progress.h"

#define BAR_INTERVAL_MS 80
#define LINE_INTERVAL_MS 10000

struct ScProgress {
    bool quiet;
    bool is_live;
    char *noun;
    unsigned done;
    gint64 began_ms;
    gint64 shown_ms;
};

static void draw(const char *bar)
{
    (void)fprintf(stderr, "\r%s\033[K", bar);
}

ScProgress *sc_progress_new(const ScOptions *options)
{
    ScProgress *progress = g_new0(ScProgress, 1);
    progress->quiet = options->quiet;
    progress->is_live = sc_console_is_terminal(stderr);
    return progress;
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

void sc_progress_update(ScProgress *progress, const char *noun, unsigned done, unsigned total)
{
    if (progress->quiet)
        return;
    gint64 now_ms = g_get_monotonic_time() / 1000;
    bool begins = !sc_text_equal(noun, progress->noun) || done < progress->done;
    if (begins) {
        g_free(progress->noun);
        progress->noun = g_strdup(noun);
        progress->began_ms = progress->shown_ms = now_ms;
    }
    progress->done = done;
    bool is_due = now_ms - progress->shown_ms >= (progress->is_live ? BAR_INTERVAL_MS : LINE_INTERVAL_MS);
    if (is_due || (progress->is_live && (begins || done >= total))) {
        progress->shown_ms = now_ms;
        show(progress, &(ScProgressState){noun, done, total, now_ms - progress->began_ms});
    }
}

void sc_progress_free(ScProgress *progress)
{
    if (progress == NULL)
        return;
    if (progress->is_live && progress->noun != NULL)
        draw("");
    g_free(progress->noun);
    g_free(progress);
}
