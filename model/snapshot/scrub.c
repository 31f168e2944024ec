#define _GNU_SOURCE /* NOLINT: for memmem. */
#include "model/snapshot/scrub.h"

#include "model/each.h"
#include "model/secrets/redact.h"
#include "model/text.h"
#include "model/url.h"

#include <string.h>

/* A site may set a new cookie with every response, and each secret is searched for in every body. */
#define MAX_SECRETS 2000
#define CREDENTIAL_HEADER \
    "^(?!access-control-|www-authenticate).*(cookie|auth|token|secret|passw|session|[cx]srf|api-?key|" \
    "bypass)"
/* A cookie may as well hold a language, a theme or a time zone, which pages must go on showing. */
#define TOKEN "^(?!\\d{4}-\\d\\d-)(?=.*\\d)\\S{8,}$|^\\S{20,}$"
#define SECRET_NAME \
    "[\\w-]*((access|refresh|id|auth|session|[cx]srf|authenticity)[_-]?token|secret|password)|token|jwt|" \
    "api[_-]?key"
/* A page reads who is signed in from a JWT, and only the signature makes that a credential. */
#define JWT_SIGNATURE "\\beyJ[\\w-]{8,}+\\.[\\w-]{8,}+\\.\\K[\\w-]{8,}"
#define IN_DATA \
    JWT_SIGNATURE "|\"(" SECRET_NAME ")\"\\s*:\\s*\"(?!eyJ)(?=[^\"\\\\]*\\d)\\K[^\"\\\\\\s]{8,}+(?=\")"
#define IN_ADDRESS JWT_SIGNATURE "|(^|[?&#])(" SECRET_NAME ")=\\K[^&#\\s]+"

static void learn_token(GPtrArray *secrets, const char *value)
{
    if (secrets->len < MAX_SECRETS && sc_text_matches(value, TOKEN))
        sc_secrets_add_password(secrets, value);
}

static void learn_header(GPtrArray *secrets, const char *name, const char *value)
{
    bool is_cookie = sc_text_matches(name, "cookie");
    /* What follows the first pair of a Set-Cookie are its attributes. */
    g_autofree char *pairs = g_strndup(value, strcspn(value, sc_text_matches(name, "^set-") ? ";" : ""));
    g_auto(GStrv) parts = g_strsplit(pairs, is_cookie ? ";" : " ", -1);
    for (char **part = parts; *part != NULL; part++) {
        const char *equals = is_cookie ? strchr(*part, '=') : NULL;
        g_autofree char *decoded = sc_url_decode(equals != NULL ? equals + 1 : *part);
        learn_token(secrets, decoded);
    }
}

void sc_scrub_learn(GPtrArray *secrets, const cJSON *headers)
{
    SC_JSON_EACH (header, headers) {
        const char *name = sc_json_string(header, "name");
        if (sc_text_matches(name, CREDENTIAL_HEADER) && sc_json_string(header, "value") != NULL)
            learn_header(secrets, name, sc_json_string(header, "value"));
    }
}

/* A password such as "admin" is also a word of the site's code and text. Overwriting that everywhere would
 * break the site, and give the word away. */
static bool is_plain_word(const char *secret)
{
    return sc_text_matches(secret, "^[a-z]{1,11}$");
}

static void hide_known(const GPtrArray *secrets, char *bytes, size_t length)
{
    SC_EACH_POINTER (const char, known, secrets) {
        const char *secret = sc_text_matches(known, "^" JWT_SIGNATURE "$") ? strrchr(known, '.') + 1 : known;
        size_t size = strlen(secret);
        for (char *found = is_plain_word(secret) ? NULL : memmem(bytes, length, secret, size); found != NULL;
             found = memmem(found + size, length - (size_t)(found + size - bytes), secret, size))
            memset(found, '*', size);
    }
}

static void hide_matches(const char *pattern, char *bytes, size_t length)
{
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match_full(sc_text_bytes_regex(pattern), bytes, (gssize)length, 0, 0, &match, NULL);
         g_match_info_matches(match); g_match_info_next(match, NULL)) {
        int start = 0;
        int end = 0;
        g_match_info_fetch_pos(match, 0, &start, &end);
        memset(bytes + start, '*', (size_t)(end - start));
    }
}

void sc_scrub_body(const GPtrArray *secrets, const char *type, char *bytes, size_t length)
{
    if (sc_text_matches(type, "^(image/(?!svg)|font/|video/|audio/|application/wasm)"))
        return;
    hide_known(secrets, bytes, length);
    /* Code is the same for every visitor, and a changed byte would fail its integrity check. */
    if (!sc_text_matches(type, "script|css"))
        hide_matches(IN_DATA, bytes, length);
}

/* Of an address, the path stays: it is how the entry is found. */
static void scrub_text(const GPtrArray *secrets, char *text)
{
    text += sc_text_matches(text, "^(http|ws)s?://") ? strcspn(text, "?#") : 0;
    sc_scrub_body(secrets, NULL, text, strlen(text));
    hide_matches(IN_ADDRESS, text, strlen(text));
}

static void scrub_member(const GPtrArray *secrets, const cJSON *object, const char *name)
{
    if (sc_json_string(object, name) != NULL)
        scrub_text(secrets, sc_json_get(object, name)->valuestring);
}

void sc_scrub_entry(const GPtrArray *secrets, cJSON *entry)
{
    cJSON *headers = (cJSON *)sc_entry_headers(entry);
    for (cJSON *header = headers->child, *next; header != NULL; header = next) {
        next = header->next;
        scrub_member(secrets, header, "value");
        if (sc_text_matches(sc_json_string(header, "name"), CREDENTIAL_HEADER))
            cJSON_Delete(cJSON_DetachItemViaPointer(headers, header));
    }
    const cJSON *request = sc_json_get(entry, "request");
    scrub_member(secrets, request, "url");
    scrub_member(secrets, sc_json_get(request, "postData"), "text");
    scrub_member(secrets, sc_json_get(entry, "response"), "redirectURL");
    SC_JSON_EACH (message, sc_json_get(entry, "_webSocketMessages")) {
        if (sc_json_int(message, "opcode") == 1)
            scrub_member(secrets, message, "data");
    }
}
