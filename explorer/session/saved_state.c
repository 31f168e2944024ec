/* Reads what a browser holds after signing in, and makes credentials of it. */
#include "browser/steps/steps.h"
#include "explorer/session/form.h"
#include "model/secrets/redact.h"
#include "model/text.h"

#include <string.h>

#define TOKEN_NAME "token|secret|auth|sess|sid$|jwt|csrf|xsrf|key$|credential"
#define TOKEN_VALUE "^(?=.*\\d)(?=.*[a-z])(?!https?:|/|%2f|\\d{4}-\\d\\d-\\d\\dT)[^\\s@]{12,}$"
#define MAX_TOKENS 200

static const ScCookie *find_given(const ScCredentials *given, const ScCookie *cookie)
{
    SC_EACH_POINTER (const ScCookie, other, given->cookies) {
        if (g_str_equal(other->name, cookie->name) && g_str_equal(other->value, cookie->value) &&
            g_strcmp0(other->partition, cookie->partition) == 0)
            return other;
    }
    return NULL;
}

static void adopt_cookie(const cJSON *item, const ScSite *site, const ScCredentials *given, const char *alias)
{
    const char *domain = sc_json_string(item, "domain");
    const cJSON *partition = sc_json_get(item, "partitionKey");
    ScCookie cookie = {.name = (char *)sc_json_string(item, "name"),
                       .value = (char *)sc_json_string(item, "value"),
                       .domain = sc_text_equal(domain, alias) ? site->start->host : (char *)domain,
                       .path = (char *)sc_json_string(item, "path"),
                       .same_site = (char *)sc_json_string(item, "sameSite"),
                       .partition = (char *)sc_json_string(partition, "topLevelSite"),
                       .in_foreign_frame = sc_json_bool(partition, "hasCrossSiteAncestor"),
                       .secure = sc_json_bool(item, "secure"),
                       .http_only = sc_json_bool(item, "httpOnly")};
    if (cookie.name == NULL || cookie.value == NULL || domain == NULL)
        return;
    /* The browser has forgotten that a --cookie is for one origin. */
    const ScCookie *own = find_given(given, &cookie);
    sc_credentials_add_cookie(site->credentials, own != NULL ? own : &cookie);
}

void sc_saved_state_adopt(const cJSON *saved, const ScSite *site, const ScCredentials *given,
                          const char *alias)
{
    ScCredentials *credentials = site->credentials;
    g_ptr_array_set_size(credentials->cookies, 0);
    SC_JSON_EACH (cookie, sc_json_get(saved, "cookies"))
        adopt_cookie(cookie, site, given, alias);
    cJSON_Delete(credentials->stored);
    credentials->stored = cJSON_Duplicate(sc_json_get(saved, "stored"), true);
    credentials->sign_ins++;
}

static bool has_cookie(const cJSON *saved, const cJSON *wanted)
{
    SC_JSON_EACH (cookie, sc_json_get(saved, "cookies")) {
        if (sc_text_equal(sc_json_string(cookie, "name"), sc_json_string(wanted, "name")) &&
            sc_text_equal(sc_json_string(cookie, "value"), sc_json_string(wanted, "value")))
            return true;
    }
    return false;
}

bool sc_saved_state_grew(const cJSON *before, const cJSON *after)
{
    SC_JSON_EACH (cookie, sc_json_get(after, "cookies")) {
        if (!has_cookie(before, cookie))
            return true;
    }
    const cJSON *stored = sc_json_get(before, "stored");
    return before == NULL ? sc_json_get(after, "stored") != NULL
                          : stored != NULL && !cJSON_Compare(stored, sc_json_get(after, "stored"), true);
}

static void find_tokens(const cJSON *item, const char *name, GPtrArray *tokens)
{
    for (const cJSON *child = item != NULL ? item->child : NULL; child != NULL; child = child->next)
        find_tokens(child, child->string != NULL ? child->string : "", tokens);
    const char *text = cJSON_GetStringValue(item);
    if (text == NULL || tokens->len >= MAX_TOKENS)
        return;
    g_autofree char *decoded = g_uri_unescape_string(text, NULL);
    g_autoptr(cJSON) inner = cJSON_ParseWithOpts(decoded != NULL ? decoded : text, NULL, true);
    const char *token = g_str_has_prefix(text, "Bearer ") ? text + strlen("Bearer ") : text;
    if (inner != NULL && !cJSON_IsNumber(inner))
        find_tokens(inner, name, tokens);
    else if (sc_text_matches(token, TOKEN_VALUE) ||
             (sc_text_matches(name, TOKEN_NAME) && sc_text_matches(token, "^[^\\s/]\\S{7,}$")))
        g_ptr_array_add(tokens, g_strdup(token));
}

void sc_saved_state_add_secrets(const cJSON *saved, GPtrArray *secrets)
{
    g_autoptr(GPtrArray) tokens = g_ptr_array_new_with_free_func(g_free);
    SC_JSON_EACH (cookie, sc_json_get(saved, "cookies"))
        find_tokens(sc_json_get(cookie, "value"),
                    sc_json_bool(cookie, "httpOnly") ? "session" : sc_json_string(cookie, "name"), tokens);
    find_tokens(sc_json_get(saved, "stored"), "", tokens);
    SC_EACH_POINTER (const char, token, tokens) {
        g_autofree char *decoded = g_uri_unescape_string(token, NULL);
        sc_secrets_add_password(secrets, token);
        sc_secrets_add_password(secrets, decoded);
    }
}

static cJSON **saved_by(const ScStep *step)
{
    return (cJSON **)step->argument;
}

/* A page that cannot be read has only its cookies saved. Signing in is proven afterwards either way. */
static void on_stores(cJSON *value, G_GNUC_UNUSED const char *error, void *data)
{
    if (cJSON_IsObject(value))
        cJSON_AddItemToObject(*saved_by(data), "stored", cJSON_Duplicate(value, true));
    sc_step_done(data);
}

static void on_cookies(cJSON *result, const char *error, void *data)
{
    ScStep *step = data;
    const ScLivePage *page = step->page;
    if (error != NULL) {
        sc_step_fail(step, SC_FAILURE_OTHER, error);
        return;
    }
    cJSON_Delete(*saved_by(step));
    *saved_by(step) = cJSON_Duplicate(result, true);
    if (page->phase == SC_PAGE_READY && sc_site_trusts(page->load->site, sc_navigation_url(page->navigation)))
        sc_step_call(step, "readStores", NULL, on_stores);
    else
        sc_step_done(step);
}

static void start(ScStep *step)
{
    const ScTab *tab = step->page->tab;
    cJSON *params = sc_params("browserContextId", cJSON_CreateString(tab->target->context), NULL);
    sc_connection_call(tab->target->connection,
                       &(ScCall){NULL, "Storage.getCookies", params, on_cookies, step, 0});
}

static void settle_again(ScStep *step)
{
    sc_step_run(step, SC_STEPS({&sc_step_settle, NULL}), start);
}

const ScStepKind sc_step_save_state = {.repeatable = true, .start = start, .on_document_end = settle_again};
