/* Runs, rules and awkward text for the tests of reports. */
#pragma once

#include "model/run.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define SITE "https://shop.example"
#define PROPERTY_SEED 20261225
#define PROPERTY_ROUNDS 300
#define WORDS .title = "Title", .meaning = "Meaning.", .fix = "Fix."

#define assert_contains(text, part) g_assert_cmpstr(strstr(text, part) != NULL ? (part) : (text), ==, part)
#define assert_lacks(text, part) g_assert_cmpstr(strstr(text, part), ==, NULL)

static inline unsigned count_of(const char *text, const char *part)
{
    unsigned count = 0;
    for (const char *at = strstr(text, part); at != NULL; at = strstr(at + 1, part))
        count++;
    return count;
}

static inline void sample_pair_function(const ScCheck *check G_GNUC_UNUSED)
{
}

/* Knows few rules, so that every test also meets unknown ones. */
static inline const ScRule *find_sample_rule(const char *id)
{
    static const ScRule rules[] = {
        {.id = "image/broken",
         .title = "Broken image",
         .meaning = "An image failed to load.",
         .fix = "Correct the <img> element."},
        {.id = "status/http-error", WORDS, .one_cause = true, .blames_page = true},
        {.id = "status/redirect", WORDS, .one_cause = true, .blames_page = true},
        {.id = "seo/h1-count", WORDS, .one_cause = true},
        {.id = "console/error", WORDS, .subject_is_message = true, .subject_is_code = true},
        {.id = "content/raw-template", WORDS, .subject_is_code = true, .is_difference = true},
        {.id = "compare/text-missing", WORDS, .pair = sample_pair_function, .detail_label = "Lost text"},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(rules); i++) {
        if (g_str_equal(id, rules[i].id))
            return &rules[i];
    }
    return NULL;
}

static inline ScRun *empty_run(void)
{
    ScRun *run = sc_run_new();
    run->start_url = SITE "/";
    run->started_at = "2026-12-25T10:00:00Z";
    run->duration_ms = 8123;
    return run;
}

static inline ScPage *add_page(ScRun *run, const char *path)
{
    g_autofree char *url = g_strconcat(SITE, path, NULL);
    ScPage *page = sc_run_add_page(run, url);
    page->status = 200;
    run->pages_found++;
    return page;
}

static inline ScPage *add_numbered_page(ScRun *run, unsigned number)
{
    g_autofree char *path = g_strdup_printf("/p%u", number);
    return add_page(run, path);
}

/* Adds a new finding to the last page. The result is valid until the next one is added. */
/* The steps with these sentences, one a line. */
static inline const ScTrail *steps_of(ScRun *run, const char *sentences)
{
    g_auto(GStrv) lines = g_strsplit(sentences, "\n", -1);
    g_autoptr(ScTrail) trail = NULL;
    for (char **line = lines; *line != NULL; line++)
        trail = sc_trail_append_stored(trail, *line);
    return sc_run_intern_trail(run, trail);
}

static inline ScFinding *add_finding(ScRun *run, const char *rule, ScSeverity severity, const char *subject,
                                     const char *message)
{
    const ScPage *page = run->pages->pdata[run->pages->len - 1];
    sc_run_add_finding(
        run,
        &(ScFinding){
            .rule = rule, .severity = severity, .page = page->url, .subject = subject, .message = message});
    return &g_array_index(run->findings, ScFinding, run->findings->len - 1);
}

/* Pieces that mean something in one of the formats, joined at random. */
static inline char *awkward_text(GRand *random, bool with_bad_bytes)
{
    static const char *const pieces[] = {
        "\xFF",
        "\xE2\x82", /* The bad bytes. */
        "<",
        ">",
        "&",
        "\"",
        "'",
        "`",
        "``",
        "\\",
        "|",
        "*",
        "_",
        "~~",
        "$",
        "#",
        "[a](b)",
        "![",
        "%s",
        "%n",
        "</script>",
        "<!--",
        "<b id=x>",
        "]]>",
        "&amp;",
        "&#60;",
        "\n",
        "\r\n",
        "\n## ",
        "\n::error::",
        "##[error]",
        "\t",
        "\033[31m",
        "\001",
        "\x7F",
        "\xC2\x9B",
        "\xE2\x80\xAE",
        "\xE2\x80\xA8",
        "\xEF\xBF\xBF",
        " ",
        "word",
        "é",
        "日本",
        "😀",
        "{% x %}",
        "javascript:",
        "https://",
    };
    GString *text = g_string_new("a");
    for (int n = g_rand_int_range(random, 0, 12); n > 0; n--)
        g_string_append(text, pieces[g_rand_int_range(random, with_bad_bytes ? 0 : 2, G_N_ELEMENTS(pieces))]);
    return g_string_free(g_string_append_c(text, 'z'), FALSE);
}

/* Collects what is written to `out`. */
typedef struct {
    FILE *out;
    char *text;
    size_t length;
} Capture;

static inline FILE *capture_start(Capture *capture)
{
    capture->out = open_memstream(&capture->text, &capture->length);
    return capture->out;
}

static inline char *capture_finish(Capture *capture)
{
    g_assert_cmpint(fclose(capture->out), ==, 0);
    g_assert_true(g_utf8_validate_len(capture->text, capture->length, NULL));
    return capture->text;
}
