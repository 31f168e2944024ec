#include "model/secrets/redact.h"

#include "model/each.h"
#include "model/url.h"

#include <string.h>

/* A shorter value, such as a language or a theme, is no secret, and hiding it would garble the report. */
#define MIN_PASSWORD_CHARS 4
#define MIN_TOKEN_CHARS 8

static void add_secret(GPtrArray *secrets, const char *value, size_t min_chars)
{
    if (value == NULL || strlen(value) < min_chars)
        return;
    g_ptr_array_add(secrets, g_strdup(value));
    g_ptr_array_add(secrets, g_uri_escape_string(value, NULL, FALSE));
}

static void add_values(GPtrArray *secrets, const GPtrArray *pairs)
{
    for (guint i = 0; i < pairs->len; i++) {
        const char *value = ((const ScPair *)pairs->pdata[i])->value;
        const char *last_word = strrchr(value, ' ');
        add_secret(secrets, value, MIN_TOKEN_CHARS);
        if (last_word != NULL && strchr(value, ' ') == last_word)
            add_secret(secrets, last_word + 1, MIN_TOKEN_CHARS);
    }
}

static GPtrArray *secrets_of(const ScCredentials *credentials)
{
    GPtrArray *secrets = g_ptr_array_new_with_free_func(g_free);
    const char *colon = credentials->basic_auth != NULL ? strchr(credentials->basic_auth, ':') : NULL;
    add_secret(secrets, colon != NULL ? colon + 1 : NULL, MIN_PASSWORD_CHARS);
    add_secret(secrets, credentials->site_password, MIN_PASSWORD_CHARS);
    add_values(secrets, credentials->headers);
    for (guint i = 0; i < credentials->cookies->len; i++)
        add_secret(secrets, ((const ScCookie *)credentials->cookies->pdata[i])->value, MIN_TOKEN_CHARS);
    for (guint i = 0; i < credentials->storage->len; i++)
        add_values(secrets, ((const ScLocalStorage *)credentials->storage->pdata[i])->items);
    return secrets;
}

/* Clipping may have left only the start of a long secret, before an ellipsis. */
static void hide_clipped_start(char *text, const char *secret)
{
    if (!g_str_has_suffix(text, "…"))
        return;
    size_t end = strlen(text) - strlen("…");
    for (size_t length = MIN(end, strlen(secret)); length >= MIN_TOKEN_CHARS; length--) {
        if (strncmp(text + end - length, secret, length) == 0) {
            memset(text + end - length, '*', length);
            return;
        }
    }
}

/* In place, so that all who share the run's one copy of the string still do. */
static void hide(const GPtrArray *secrets, const char *owned)
{
    if (owned == NULL)
        return;
    char *text = (char *)owned;
    /* A path is how a page is known, and a password such as "admin" may well be one. */
    if (sc_url_text_local(text) != text)
        text += strcspn(text, "? ");
    for (guint i = 0; i < secrets->len; i++) {
        const char *secret = secrets->pdata[i];
        for (char *found = strstr(text, secret); found != NULL;
             found = strstr(found + strlen(secret), secret))
            memset(found, '*', strlen(secret));
        hide_clipped_start(text, secret);
    }
}

static void hide_all(const GPtrArray *secrets, const GPtrArray *texts)
{
    for (guint i = 0; texts != NULL && i < texts->len; i++)
        hide(secrets, texts->pdata[i]);
}

static void hide_in_page(const GPtrArray *secrets, const ScPage *page)
{
    const char *const texts[] = {
        page->url,           page->final_url,  page->title,           page->seo.description,
        page->seo.canonical, page->seo.robots, page->seo.twitter_card};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        hide(secrets, texts[i]);
    hide_all(secrets, page->seo.h1);
    hide_all(secrets, page->anchors);
    SC_EACH (const ScTag, tag, page->seo.og)
        hide(secrets, tag->value);
    SC_EACH (const ScHop, hop, page->redirects)
        hide(secrets, hop->url);
    for (guint i = 0; i < page->links->len; i++) {
        const ScLink *link = page->links->pdata[i];
        hide(secrets, link->url);
        hide(secrets, link->anchor);
        hide(secrets, link->written);
    }
}

void sc_run_redact(ScRun *run, const ScCredentials *credentials)
{
    g_autoptr(GPtrArray) secrets = secrets_of(credentials);
    if (secrets->len == 0)
        return;
    for (guint i = 0; i < run->pages->len; i++)
        hide_in_page(secrets, run->pages->pdata[i]);
    SC_EACH (const ScFinding, finding, run->findings) {
        const char *const texts[] = {finding->subject, finding->message, finding->selector, finding->source,
                                     finding->detail};
        for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
            hide(secrets, texts[i]);
    }
    SC_EACH (const ScSkipped, skipped, run->skipped)
        hide(secrets, skipped->url);
    hide_all(secrets, run->gaps);
    sc_run_reindex_strings(run);
    if (run->reference != NULL)
        sc_run_redact(run->reference, credentials);
}
