#include "explorer/session/session.h"

#include "model/identity.h"
#include "model/secrets/redact.h"

#define MAX_FRUITLESS_SIGN_INS 3

typedef enum {
    IDLE,
    CHECKING,
    SIGNING_IN,
    LOST,
} State;

struct ScSession {
    ScSignInSettings settings;
    ScSessionHandlers handlers;
    ScSignIn sign_in;
    State state;
    GHashTable *pages; /* The set of all Page, which it owns. */
    GQueue held;       /* Loaded since the running check began, so it says nothing about them. */
    GQueue covered;    /* Loaded before that. */
    void (*on_confirmed)(void *data); /* NULL unless sc_session_confirm waits. */
    void *confirm_data;
    bool check_confirms; /* The running check began after that call. */
    unsigned fruitless_sign_ins;
    bool was_in;
};

typedef struct {
    ScSession *session;
    ScLoad load;
    ScUrl *url;
    unsigned sign_ins; /* The site's, when the load was ordered. */
    ScFacts *facts;
} Page;

static void free_page(gpointer data)
{
    Page *page = data;
    g_queue_remove(&page->session->held, page);
    g_queue_remove(&page->session->covered, page);
    sc_loader_cancel(page->session->settings.loader, page);
    sc_url_free(page->url);
    sc_facts_free(page->facts);
    g_free(page);
}

static unsigned count_sign_ins(const ScSession *session)
{
    return session->settings.site->credentials->sign_ins;
}

static void deliver(Page *page)
{
    ScSession *session = page->session;
    ScLoad load = page->load;
    ScFacts *facts = g_steal_pointer(&page->facts);
    session->fruitless_sign_ins = 0;
    g_hash_table_remove(session->pages, page);
    load.on_done(facts, load.data);
}

static void check_if_needed(ScSession *session)
{
    if (session->state != IDLE || (session->held.length == 0 && session->on_confirmed == NULL))
        return;
    session->covered = session->held;
    g_queue_init(&session->held);
    session->check_confirms = session->on_confirmed != NULL;
    session->state = !session->was_in && sc_sign_in_is_possible(&session->sign_in) ? SIGNING_IN : CHECKING;
    (session->state == CHECKING ? sc_sign_in_check : sc_sign_in_start)(&session->sign_in);
}

/* Whether something went wrong on the page that the end of a session could explain. */
static bool shows_trouble(const ScFacts *facts)
{
    bool has_trouble = facts->status >= 400 || facts->failure != SC_FAILURE_NONE || facts->log->len > 0 ||
                       (facts->has_document && !facts->drawn) || facts->overlay != NULL ||
                       !sc_url_similar_paths(facts->url, facts->final_url);
    SC_EACH (const ScResource, resource, facts->resources)
        has_trouble |= resource->own && !resource->noise && !resource->is_held &&
                       (resource->status >= 400 || resource->failure != SC_FAILURE_NONE);
    for (guint i = 0; i < facts->states->len; i++)
        has_trouble |= shows_trouble(facts->states->pdata[i]);
    return has_trouble;
}

static void order(Page *page, bool urgent);

static void on_loaded(ScFacts *facts, void *data)
{
    Page *page = data;
    ScSession *session = page->session;
    g_autoptr(ScSessionSigns) seen = sc_session_signs_new(facts);
    page->facts = facts;
    if (!shows_trouble(facts) && sc_sample_page_vouches_for(&session->sign_in.sample, seen)) {
        deliver(page);
    } else if (page->sign_ins != count_sign_ins(session)) {
        order(page, true);
    } else {
        g_queue_push_tail(&session->held, page);
        check_if_needed(session);
    }
}

static GPtrArray *plan_picture(const ScFacts *facts, void *data)
{
    const Page *page = data;
    return page->load.plan_picture(facts, page->load.data);
}

static void order(Page *page, bool urgent)
{
    ScLoad load = page->load;
    load.url = page->url;
    load.plan_picture = load.plan_picture != NULL ? plan_picture : NULL;
    load.on_done = on_loaded;
    load.data = page;
    g_clear_pointer(&page->facts, sc_facts_free);
    page->sign_ins = count_sign_ins(page->session);
    sc_loader_add_directly(page->session->settings.loader, &load, urgent);
}

static void add_load(const ScLoad *load, bool urgent, void *data)
{
    ScSession *session = data;
    Page *page = g_new(Page, 1);
    *page = (Page){.session = session, .load = *load, .url = sc_url_copy(load->url)};
    g_hash_table_add(session->pages, page);
    order(page, urgent);
}

static void cancel_loads(const void *load_data, void *data)
{
    ScSession *session = data;
    /* Freeing a page comes back here, so the table itself cannot be walked. */
    g_autoptr(GList) pages = g_hash_table_get_keys(session->pages);
    for (const GList *link = pages; link != NULL; link = link->next) {
        if (((const Page *)link->data)->load.data == load_data)
            g_hash_table_remove(session->pages, link->data);
    }
}

static void lose(ScSession *session, const char *reason)
{
    g_autofree char *clean = g_strdup(reason);
    sc_secrets_hide(session->settings.secrets, clean);
    session->state = LOST;
    session->handlers.on_lost(clean, session->handlers.data);
}

static void on_signed_out(ScSession *session, const char *sign)
{
    const Page *first = g_queue_peek_head(&session->covered);
    g_autofree char *text = NULL;
    if (!sc_sign_in_is_possible(&session->sign_in)) {
        text = g_strdup_printf("%s: %s. Pass fresh credentials, or sign in with --login%s",
                               session->was_in ? "the session ended during the run" : "not signed in", sign,
                               session->settings.is_reference ? " and --compare-password" : "");
        lose(session, text);
    } else if (first != NULL && session->fruitless_sign_ins++ >= MAX_FRUITLESS_SIGN_INS) {
        text =
            g_strdup_printf("the session ends again and again, last when %s was loaded. If that page signs "
                            "out, --exclude it; if the site allows only one tab, pass --tabs 1",
                            first->url->path);
        lose(session, text);
    } else {
        text = g_strdup_printf("The session on %s has ended. Signing in again.",
                               session->settings.site->start->origin);
        session->handlers.on_notice(text, session->handlers.data);
        session->state = SIGNING_IN;
        sc_sign_in_start(&session->sign_in);
    }
}

static void on_sign_in_done(const char *refusal, void *data)
{
    ScSession *session = data;
    if (refusal != NULL) {
        (session->state == CHECKING ? on_signed_out : lose)(session, refusal);
        return;
    }
    if (session->state == SIGNING_IN) {
        for (Page *page; (page = g_queue_pop_tail(&session->held)) != NULL ||
                         (page = g_queue_pop_tail(&session->covered)) != NULL;)
            order(page, true);
    }
    for (Page *page; (page = g_queue_pop_head(&session->covered)) != NULL;)
        deliver(page);
    void (*on_confirmed)(void *data) = session->check_confirms ? session->on_confirmed : NULL;
    if (on_confirmed != NULL)
        session->on_confirmed = NULL;
    session->state = IDLE;
    session->was_in = true;
    check_if_needed(session);
    if (on_confirmed != NULL)
        on_confirmed(session->confirm_data);
}

void sc_session_confirm(ScSession *session, void (*on_confirmed)(void *data), void *data)
{
    session->on_confirmed = on_confirmed;
    session->confirm_data = data;
    check_if_needed(session);
}

bool sc_session_is_proven(const ScSession *session)
{
    const ScSamplePage *sample = &session->sign_in.sample;
    return sample->out == NULL || sc_sample_page_change(sample) != SC_PAGE_CHANGE_NONE;
}

ScSession *sc_session_new(const ScSignInSettings *settings, const ScSessionHandlers *handlers)
{
    ScSession *session = g_new(ScSession, 1);
    *session = (ScSession){.settings = *settings,
                           .handlers = *handlers,
                           .pages = g_hash_table_new_full(NULL, NULL, free_page, NULL)};
    sc_sign_in_init(&session->sign_in, settings, on_sign_in_done, session);
    sc_loader_delegate(settings->loader, settings->site, (ScLoadDelegate){add_load, cancel_loads, session});
    return session;
}

void sc_session_free(ScSession *session)
{
    if (session == NULL)
        return;
    sc_sign_in_clear(&session->sign_in);
    sc_loader_delegate(session->settings.loader, session->settings.site, (ScLoadDelegate){0});
    g_hash_table_unref(session->pages);
    g_free(session);
}
