/* Rules on what Netlify does for a site: its redirects, and its forms.
 *
 * A form reaches Netlify if the build's HTML marks a form of its name, and if it sends that name in the field
 * form-name. The mark may be in any file, so a page that has not changed can lose it. Pages therefore
 * remember how each of their forms stands, and the two sites are compared at the end. */
#include "checks/pending.h"
#include "checks/press/press.h"
#include "model/text.h"

/* A page remembers each form's standing, name and selector in turns. */
#define FORMS "netlify_forms"
#define FORM_TEXTS 3
#define ON_NETLIFY "on_netlify"

#define SENDS "sends"     /* It has the field, and as far as we can tell Netlify knows the name. */
#define MARKED "marked"   /* On a server that does not deploy forms, so that it has no field yet. */
#define NAMED "named"     /* Netlify knows its name. It has no field, but a script may add one. */
#define UNKNOWN "unknown" /* It has the field, but no file of the folder marks that name. */
#define DROPPED "dropped" /* Likewise, with or without the field, and production's folder does. */
#define PLAIN "plain"
#define POSTS "posts"            /* A script was seen to send the field, with a name that Netlify knows. */
#define POSTS_NO_NAME "nameless" /* It was seen to post without it. */
#define REACH_NETLIFY SENDS " " MARKED " " NAMED " " POSTS

typedef struct {
    const char *standing, *name, *selector;
} Form;

static void check_old_addresses(const ScCheck *check)
{
    if (check->settings->old_addresses == NULL || check->page != check->run->pages->pdata[0] ||
        !sc_variant_is_loaded(check->facts->variant))
        return;
    SC_EACH (const ScRedirected, old, check->settings->old_addresses)
        sc_check_await(check,
                       &(ScPendingCheck){.kind = SC_PROBE_LINK,
                                         .noun = "This address leads to a page on production, but here it",
                                         .url = old->url,
                                         .clues = old->clues});
}

static bool has_name(GHashTable *names, const char *name)
{
    return names != NULL && g_hash_table_contains(names, name);
}

static bool is_on_netlify(const ScCheck *check)
{
    return check->facts->on_netlify || check->settings->is_netlify_folder;
}

/* `netlify serve` and dev servers leave forms as they are written. */
static bool deploys_forms(const ScCheck *check)
{
    return check->settings->marked_forms != NULL ||
           (check->facts->on_netlify && !sc_url_is_local(check->facts->final_url));
}

/* The address on the site that `action` names. NULL for another site's, and for a function or an API. */
static ScUrl *own_page(const ScCheck *check, const char *action)
{
    g_autoptr(ScUrl) url = sc_url_parse(action);
    if (url == NULL || sc_text_matches(url->path, "^/(\\.netlify|api)/"))
        return NULL;
    return sc_url_same_origin(url, check->facts->final_url) ? g_steal_pointer(&url)
                                                            : sc_check_url_on_site(check, url);
}

static const char *name_of(const ScFormTag *form)
{
    return *form->name_field != '\0' ? form->name_field : form->name;
}

static const char *standing_of(const ScCheck *check, const ScFormTag *form)
{
    const ScAuditSettings *settings = check->settings;
    bool has_field = *form->name_field != '\0';
    if (has_name(settings->marked_forms, name_of(form)))
        return has_field ? SENDS : NAMED;
    if (has_name(settings->forms_on_production, name_of(form)))
        return DROPPED;
    /* A form that has moved to another service often keeps the field. */
    g_autoptr(ScUrl) action = own_page(check, form->action);
    if (has_field && (form->action == NULL || action != NULL))
        return settings->marked_forms != NULL ? UNKNOWN : SENDS;
    if (!form->is_marked || settings->marked_forms != NULL)
        return PLAIN;
    return deploys_forms(check) ? NAMED : MARKED;
}

static void check_actions(const ScCheck *check)
{
    SC_EACH (const ScFormTag, form, check->facts->forms) {
        bool is_netlifys = form->is_marked || is_on_netlify(check) || check->settings->marked_forms != NULL;
        g_autoptr(ScUrl) url = own_page(check, form->action);
        if (url != NULL && is_netlifys && sc_words_have(REACH_NETLIFY, standing_of(check, form)))
            sc_check_await(check, &(ScPendingCheck){.kind = SC_PROBE_LINK,
                                                    .noun = "The page that the form shows afterwards",
                                                    .url = url,
                                                    .selector = form->selector});
    }
}

static void remember_form(const ScCheck *check, const ScFormTag *form, const char *standing)
{
    GPtrArray *texts = sc_run_remember(check->run, check->page, FORMS);
    g_ptr_array_add(texts, (gpointer)sc_run_intern_verbatim(check->run, standing));
    g_ptr_array_add(texts, (gpointer)sc_run_intern(check->run, name_of(form)));
    g_ptr_array_add(texts, (gpointer)sc_run_intern(check->run, form->selector));
    if (is_on_netlify(check) && sc_page_recall(check->page, ON_NETLIFY) == NULL)
        sc_check_remember(check, ON_NETLIFY, "yes");
}

/* What a script posts for a form counts as a form of its own, at the control that sent it. */
static void remember_posts(const ScCheck *check, const ScAttempt *attempt)
{
    const ScAsked *post = NULL;
    SC_EACH (const ScAsked, request, attempt->outcome.requests) {
        bool is_post = request->kind == SC_ASKED_DATA && sc_text_equal(request->method, "POST");
        if (is_post && (post == NULL || sc_asked_field(request, "form-name") != NULL))
            post = request;
    }
    const ScTag *field = post != NULL ? sc_asked_field(post, "form-name") : NULL;
    /* A field without a name stands for a body that could not be read. */
    bool is_sure = field != NULL ? !sc_field_is_unread(field)
                                 : post != NULL && sc_asked_field(post, "") == NULL && deploys_forms(check);
    if (!is_sure || attempt->control->selector == NULL)
        return;
    ScFormTag form = {"", field != NULL ? field->value : "", post->url, attempt->control->selector, false};
    const char *standing = field != NULL ? standing_of(check, &form) : POSTS_NO_NAME;
    if (!g_str_equal(standing, PLAIN))
        remember_form(check, &form, g_str_equal(standing, SENDS) ? POSTS : standing);
}

static void remember_forms(const ScCheck *check)
{
    SC_EACH (const ScFormTag, form, check->facts->forms)
        remember_form(check, form, standing_of(check, form));
    const ScExploration *exploration = sc_exploration_of(check->facts);
    g_autoptr(GPtrArray) results =
        exploration != NULL ? sc_exploration_results(exploration) : g_ptr_array_new();
    SC_EACH_POINTER (const ScAttempt, attempt, results)
        remember_posts(check, attempt);
}

/* Accepts NULL. */
static GArray *forms_of(const ScPage *page)
{
    GArray *forms = g_array_new(FALSE, FALSE, sizeof(Form));
    const GPtrArray *texts = page != NULL ? sc_page_recall(page, FORMS) : NULL;
    for (guint i = 0; texts != NULL && i + FORM_TEXTS <= texts->len; i += FORM_TEXTS)
        g_array_append_val(forms, ((Form){texts->pdata[i], texts->pdata[i + 1], texts->pdata[i + 2]}));
    return forms;
}

static bool has_form(const GArray *forms, const char *standing, const char *name, const char *selector)
{
    SC_EACH (const Form, form, forms) {
        if ((standing == NULL || sc_words_have(standing, form->standing)) &&
            (name == NULL || g_str_equal(form->name, name)) &&
            (selector == NULL || g_str_equal(form->selector, selector)))
            return true;
    }
    return false;
}

/* Whether production's page has this form in one of the `standings`. One whose name has changed is known by
 * its place, unless another form that works has taken over the old name. */
static bool was(const char *standings, const Form *form, const GArray *before, const GArray *now)
{
    bool is_named = *form->name != '\0';
    if (is_named && has_form(before, NULL, form->name, form->selector))
        return has_form(before, standings, form->name, form->selector);
    if (is_named && has_form(before, NULL, form->name, NULL))
        return has_form(before, standings, form->name, NULL) &&
               !has_form(before, g_str_equal(form->standing, NAMED) ? NAMED " " MARKED : form->standing,
                         form->name, NULL);
    SC_EACH (const Form, old, before) {
        if (sc_words_have(standings, old->standing) && !g_str_equal(old->standing, POSTS) &&
            g_str_equal(old->selector, form->selector) && !has_form(now, REACH_NETLIFY, old->name, NULL))
            return true;
    }
    return false;
}

/* What the form has lost, or NULL. */
static const char *loss_of(const Form *form, const GArray *before, const GArray *now, bool is_netlifys)
{
    bool is_unknown = g_str_equal(form->standing, UNKNOWN) && is_netlifys;
    if (g_str_equal(form->standing, DROPPED) ||
        ((is_unknown || g_str_equal(form->standing, PLAIN)) && was(REACH_NETLIFY, form, before, now)))
        return "is no longer marked for Netlify in the build's HTML";
    bool lacks_field = g_str_equal(form->standing, NAMED) && !has_form(now, POSTS, form->name, NULL) &&
                       was(SENDS, form, before, now);
    bool posts_none = g_str_equal(form->standing, POSTS_NO_NAME) &&
                      has_form(before, POSTS, NULL, form->selector) &&
                      !has_form(before, SENDS, NULL, form->selector);
    return lacks_field || posts_none ? "no longer sends the field form-name" : NULL;
}

static void compare_forms(const ScCheck *check)
{
    if (check->run->reference == NULL)
        return;
    g_autoptr(GHashTable) peers = sc_pages_by_path(check->run->reference);
    SC_EACH_POINTER (const ScPage, page, check->run->pages) {
        const ScPage *peer = sc_page_at(peers, page->url);
        g_autoptr(GArray) now = forms_of(page);
        g_autoptr(GArray) before = forms_of(peer);
        bool is_netlifys = check->run->compare_folder != NULL || sc_page_recall(page, ON_NETLIFY) != NULL ||
                           (peer != NULL && sc_page_recall(peer, ON_NETLIFY) != NULL);
        SC_EACH (const Form, form, now) {
            const char *loss = loss_of(form, before, now, is_netlifys);
            ScFinding finding = {.page = page->url,
                                 .subject = *form->name != '\0' ? form->name : "form",
                                 .selector = form->selector};
            g_autofree char *name =
                *form->name != '\0' ? g_strdup_printf(" \"%s\"", form->name) : g_strdup("");
            if (loss != NULL)
                sc_rule_emit(check->run, check->rule->id, finding, "The form%s %s, so what it sends is lost",
                             name, loss);
        }
    }
}

const ScRule sc_netlify_rules[] = {
    SC_RULE(
        "compare/redirect-lost", WARNING, "Redirect is gone",
        "Production's folder redirects or rewrites an address to a working page, and on the preview that "
        "address is a 404 or leads to one. A rule with placeholders is reported by one of its addresses.",
        "Restore the rule in _redirects or netlify.toml, or point it at a page that exists." SC_IF_INTENDED,
        .gate = SC_GATE_ERROR, .needs = SC_NEEDS_LOAD, .is_difference = true,
        .clues = SC_CLUE_ALIKE("redirects"), .page = check_old_addresses),
    SC_RULE(
        "netlify/form", WARNING, "Form does not reach Netlify",
        "A form that Netlify handles on production is no longer marked for it, or has lost its field "
        "form-name. Or the page that a Netlify form's action names is missing.",
        "Give the form, or its static twin if a script draws it, data-netlify=\"true\", and an action that "
        "exists." SC_IF_INTENDED,
        .gate = SC_GATE_ERROR, .reads = {"forms"}, .page = check_actions, .remember = remember_forms,
        .site = compare_forms),
    {0},
};
