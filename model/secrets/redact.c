#include "model/secrets/redact.h"

#include "model/each.h"
#include "model/json.h"
#include "model/text.h"
#include "model/url.h"

#include <string.h>

/* A shorter value, such as a language or a theme, is no secret, and hiding it would garble the report. */
#define MIN_PASSWORD_CHARS 4
#define MIN_TOKEN_CHARS 8
#define MIN_PLAIN_TOKEN_CHARS 20
#define MAX_NESTING 8
/* Each is searched for in every text, and a stored cache may hold thousands of ids. */
#define MAX_GUESSED_SECRETS 1000

static void add_secret(GPtrArray *secrets, const char *value, size_t min_chars)
{
    if (value == NULL || strlen(value) < min_chars ||
        g_ptr_array_find_with_equal_func(secrets, value, g_str_equal, NULL))
        return;
    g_ptr_array_add(secrets, g_strdup(value));
    g_ptr_array_add(secrets, g_uri_escape_string(value, NULL, FALSE));
    /* As encodeURIComponent and JSON.stringify spell it. */
    if (strpbrk(value, "!*'()") != NULL)
        g_ptr_array_add(secrets, g_uri_escape_string(value, "!*'()", FALSE));
    if (strpbrk(value, "\"\\") != NULL)
        g_ptr_array_add(secrets, sc_text_escape_quotes(value));
}

/* Stored state also holds names, dates and addresses, which a report must go on showing. */
static bool looks_like_token(const char *name, const char *value, bool may_guess)
{
    if (strlen(value) < MIN_TOKEN_CHARS || *value == '/' || sc_url_text_is_absolute(value))
        return false;
    bool is_word = strpbrk(value, G_CSET_DIGITS) == NULL && strlen(value) < MIN_PLAIN_TOKEN_CHARS;
    return sc_text_matches(name, "token|secret|passw|jwt|credential|(key|auth|session|sid)$") ||
           (may_guess && !is_word && strchr(value, ' ') == NULL &&
            !sc_text_matches(value, "^\\d{4}-\\d\\d-\\d\\d"));
}

static void add_tokens_within(GPtrArray *secrets, const cJSON *item, unsigned depth)
{
    const char *value = cJSON_GetStringValue(item);
    g_autoptr(cJSON) nested = value != NULL && (*value == '{' || *value == '[') ? cJSON_Parse(value) : NULL;
    if (value != NULL && nested == NULL &&
        looks_like_token(item->string, value, secrets->len < MAX_GUESSED_SECRETS))
        add_secret(secrets, value, MIN_TOKEN_CHARS);
    const cJSON *first = nested != NULL ? nested->child : item->child;
    for (const cJSON *child = first; child != NULL && depth < MAX_NESTING; child = child->next)
        add_tokens_within(secrets, child, depth + 1);
}

/* A page shows what it stored after decoding or parsing it. */
static void add_token(GPtrArray *secrets, const char *value)
{
    g_autofree char *decoded = sc_url_decode(value);
    g_autoptr(cJSON) parsed = cJSON_Parse(decoded + (g_str_has_prefix(decoded, "j:") ? 2 : 0));
    add_secret(secrets, value, MIN_TOKEN_CHARS);
    add_secret(secrets, decoded, MIN_TOKEN_CHARS);
    if (cJSON_IsString(parsed))
        add_secret(secrets, parsed->valuestring, MIN_TOKEN_CHARS);
    if (parsed != NULL)
        add_tokens_within(secrets, parsed, 0);
}

/* The value may be a token, or a scheme and a token, such as "Bearer abc". */
static void add_value(GPtrArray *secrets, const char *value)
{
    const char *last_word = strrchr(value, ' ');
    add_token(secrets, value);
    if (last_word != NULL && strchr(value, ' ') == last_word)
        add_secret(secrets, last_word + 1, MIN_TOKEN_CHARS);
}

static void add_storage(GPtrArray *secrets, const cJSON *storage)
{
    for (const cJSON *item = sc_json_get(storage, "local")->child; item != NULL; item = item->next)
        add_value(secrets, item->valuestring);
    SC_JSON_EACH (database, sc_json_get(storage, "playwrightDatabases")) {
        SC_JSON_EACH (store, sc_json_get(database, "stores")) {
            SC_JSON_EACH (record, sc_json_get(store, "records")) {
                const cJSON *value = sc_json_get(record, "value");
                add_tokens_within(secrets, value != NULL ? value : record, 0);
            }
        }
    }
}

void sc_secrets_add_password(GPtrArray *secrets, const char *password)
{
    add_secret(secrets, password, MIN_PASSWORD_CHARS);
}

void sc_secrets_add_credentials(GPtrArray *secrets, const ScCredentials *credentials)
{
    const char *colon = credentials->basic_auth != NULL ? strchr(credentials->basic_auth, ':') : NULL;
    sc_secrets_add_password(secrets, colon != NULL ? colon + 1 : NULL);
    sc_secrets_add_password(secrets, credentials->site_password);
    sc_secrets_add_password(secrets, credentials->password);
    for (guint i = 0; i < credentials->headers->len; i++)
        add_value(secrets, ((const ScPair *)credentials->headers->pdata[i])->value);
    for (guint i = 0; i < credentials->cookies->len; i++)
        add_token(secrets, ((const ScCookie *)credentials->cookies->pdata[i])->value);
    for (const cJSON *storage = credentials->storage->child; storage != NULL; storage = storage->next)
        add_storage(secrets, storage);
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

void sc_secrets_hide(const GPtrArray *secrets, char *text)
{
    /* A path is how a page is known, and a password such as "admin" may well be one. */
    if (sc_url_text_local(text) != text)
        text += strcspn(text, "? ");
    SC_EACH_POINTER (const char, secret, secrets) {
        for (char *found = strstr(text, secret); found != NULL;
             found = strstr(found + strlen(secret), secret))
            memset(found, '*', strlen(secret));
        hide_clipped_start(text, secret);
    }
}
