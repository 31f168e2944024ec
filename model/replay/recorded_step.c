#include "model/replay/recorded_step.h"

#include "model/error.h"
#include "model/text.h"
#include "model/url.h"

#include <string.h>

#define MAX_TIMEOUT_MS 600000
#define MAX_NUMBER 1e12
#define MAX_NAME_CHARS 80
#define MAX_VALUE_BYTES 100000
#define VARIABLE "\\$\\{([A-Za-z_][A-Za-z0-9_]*)\\}"

/* The fields that each of the Recorder's types of step must have. */
static const char *const needs[][2] = {
    [SC_VERB_NAVIGATE] = {"url"},
    [SC_VERB_CLICK] = {"selectors"},
    [SC_VERB_DOUBLE_CLICK] = {"selectors"},
    [SC_VERB_HOVER] = {"selectors"},
    [SC_VERB_CHANGE] = {"selectors", "value"},
    [SC_VERB_KEY_DOWN] = {"key"},
    [SC_VERB_KEY_UP] = {"key"},
    [SC_VERB_WAIT_FOR_ELEMENT] = {"selectors"},
    [SC_VERB_WAIT_FOR_EXPRESSION] = {"expression"},
    [SC_VERB_WAIT_FOR_URL] = {"url"},
    [SC_VERB_SET_VIEWPORT] = {"width", "height"},
    [SC_VERB_EMULATE_NETWORK] = {"download", "upload"},
    [SC_VERB_CLOSE] = {NULL},
};

static cJSON_bool is_amount(const cJSON *item)
{
    return cJSON_IsNumber(item) && item->valuedouble >= -MAX_NUMBER && item->valuedouble <= MAX_NUMBER;
}

static cJSON_bool is_count(const cJSON *item)
{
    return cJSON_IsNumber(item) && item->valuedouble >= 0 && item->valuedouble <= MAX_TIMEOUT_MS;
}

static cJSON_bool is_text(const cJSON *item)
{
    return cJSON_IsString(item) && g_utf8_validate(item->valuestring, -1, NULL);
}

static cJSON_bool is_word(const cJSON *item)
{
    return is_text(item) && *item->valuestring != '\0';
}

static bool is_list_of(const cJSON *list, cJSON_bool (*is_item)(const cJSON *item))
{
    const cJSON *item = cJSON_IsArray(list) ? list->child : NULL;
    while (item != NULL && is_item(item))
        item = item->next;
    return cJSON_IsArray(list) && item == NULL;
}

static cJSON_bool is_selector(const cJSON *item)
{
    return is_word(item) || (is_list_of(item, is_word) && item->child != NULL);
}

static cJSON_bool is_selectors(const cJSON *item)
{
    return is_list_of(item, is_selector) && item->child != NULL;
}

static cJSON_bool is_frame(const cJSON *item)
{
    return is_list_of(item, is_count);
}

static cJSON_bool is_navigation(const cJSON *item)
{
    return sc_text_equal(sc_json_string(item, "type"), "navigation");
}

static cJSON_bool is_events(const cJSON *item)
{
    return is_list_of(item, is_navigation);
}

static cJSON_bool is_button(const cJSON *item)
{
    static const char *const names[] = {"primary", "auxiliary", "secondary", "back", "forward", NULL};
    return cJSON_IsString(item) && g_strv_contains(names, item->valuestring);
}

static cJSON_bool is_operator(const cJSON *item)
{
    return is_text(item) && sc_text_matches(item->valuestring, "^[<=>]=\\z");
}

/* A field means the same in every step that has it. Others are left for newer Recorders. */
static const struct {
    const char *names[8];
    cJSON_bool (*fits)(const cJSON *item);
    const char *shape;
} fields[] = {
    {{"value", "target"}, is_text, "a string"},
    {{"url", "key", "expression"}, is_word, "a string that is not empty"},
    {{"offsetX", "offsetY", "x", "y", "download", "upload", "latency"}, is_amount, "a number"},
    {{"width", "height", "deviceScaleFactor", "duration", "count"},
     is_count,
     "a number from 0 to " G_STRINGIFY(MAX_TIMEOUT_MS)},
    {{"isMobile", "hasTouch", "isLandscape", "visible", "exact"}, cJSON_IsBool, "true or false"},
    {{"attributes", "properties"}, cJSON_IsObject, "an object"},
    {{"selectors"}, is_selectors, "a list of selectors, each a string or a list of strings"},
    {{"frame"}, is_frame, "a list of numbers"},
    {{"assertedEvents"}, is_events, "a list of objects whose \"type\" is \"navigation\""},
    {{"button"}, is_button, "primary, auxiliary, secondary, back or forward"},
    {{"operator"}, is_operator, ">=, == or <="},
};

static char *shorten(const char *text)
{
    g_autofree char *line = sc_text_one_line(text);
    return sc_text_clip(line, MAX_NAME_CHARS);
}

static bool read_verb(const cJSON *item, ScVerb *verb, GError **error)
{
    const char *type = sc_json_string(item, "type");
    if (type == NULL)
        return sc_input_fail(error, "it has no \"type\"");
    if (g_str_equal(type, "customStep"))
        return sc_input_fail(error, "a customStep needs the extension that recorded it; remove the step");
    *verb = sc_verb_parse(type);
    if (*verb < G_N_ELEMENTS(needs))
        return true;
    g_autofree char *shown = shorten(type);
    return sc_input_fail(error, "\"%s\" is not a type of step that the Recorder has", shown);
}

static bool check_fields(const cJSON *item, ScVerb verb, GError **error)
{
    for (size_t i = 0; i < G_N_ELEMENTS(needs[verb]); i++) {
        if (needs[verb][i] != NULL && sc_json_get(item, needs[verb][i]) == NULL)
            return sc_input_fail(error, "%s needs \"%s\"", sc_verb_name(verb), needs[verb][i]);
    }
    for (size_t i = 0; i < G_N_ELEMENTS(fields); i++) {
        for (const char *const *name = fields[i].names; *name != NULL; name++) {
            const cJSON *field = sc_json_get(item, *name);
            if (field != NULL && !fields[i].fits(field))
                return sc_input_fail(error, "\"%s\" must be %s", *name, fields[i].shape);
        }
    }
    /* A recording often begins on the page of a new tab, which is passed over. */
    const char *address = sc_json_string(item, "url");
    g_autoptr(ScUrl) url = sc_url_parse(address);
    return verb != SC_VERB_NAVIGATE || url != NULL ||
           sc_text_matches(address, "^(about|chrome(-search)?|edge|brave):") ||
           sc_input_fail(error, "\"url\" must start with http:// or https://");
}

bool sc_recorded_timeout(const cJSON *object, int *timeout_ms, GError **error)
{
    const cJSON *timeout = sc_json_get(object, "timeout");
    if (timeout != NULL && (!is_count(timeout) || timeout->valueint < 1))
        return sc_input_fail(error, "\"timeout\" must be from 1 to %d milliseconds", MAX_TIMEOUT_MS);
    if (timeout != NULL)
        *timeout_ms = timeout->valueint;
    return true;
}

/* The element as a person knows it: by its label or text, else by its first selector. */
static char *name_element(const cJSON *selectors, bool *is_named)
{
    const char *plain = NULL;
    for (const cJSON *selector = selectors->child; selector != NULL; selector = selector->next) {
        const cJSON *part = cJSON_IsArray(selector) ? selector->child : selector;
        const char *words = NULL;
        for (; part != NULL; part = cJSON_IsArray(selector) ? part->next : NULL) {
            if (sc_text_matches(part->valuestring, "^(aria/[^[]|text/.)"))
                words = part->valuestring + strlen("aria/");
            else if (plain == NULL && !g_str_has_prefix(part->valuestring, "aria/"))
                plain = part->valuestring;
        }
        if (words == NULL)
            continue;
        const char *role = strstr(words, "[role=");
        g_autofree char *name = g_strndup(words, role != NULL ? (size_t)(role - words) : strlen(words));
        *is_named = true;
        return shorten(name);
    }
    return shorten(plain != NULL ? plain + (g_str_has_prefix(plain, "pierce/") ? strlen("pierce/") : 0)
                                 : "an element");
}

static char *name_target(const cJSON *item, bool *is_named)
{
    const char *key = sc_json_string(item, "key");
    const char *address = sc_json_string(item, "url");
    const char *expression = sc_json_string(item, "expression");
    g_autoptr(ScUrl) url = sc_url_parse(address);
    if (sc_json_get(item, "selectors") != NULL)
        return name_element(sc_json_get(item, "selectors"), is_named);
    /* A character may be one of a password's, and a query may hold a token. */
    if (key != NULL)
        return shorten(g_utf8_strlen(key, -1) > 1 ? key : "a key");
    if (address != NULL)
        return shorten(url != NULL ? url->path : address);
    return expression != NULL ? shorten(expression) : NULL;
}

static bool read_value(ScRecordedStep *step, const char *typed, char **variables, GPtrArray *secrets,
                       GError **error)
{
    if (strlen(typed) > MAX_VALUE_BYTES)
        return sc_input_fail(error, "\"value\" is over the limit of %d bytes", MAX_VALUE_BYTES);
    g_autoptr(GRegex) pattern = g_regex_new(VARIABLE, 0, 0, NULL);
    g_auto(GStrv) parts = g_regex_split(pattern, typed, 0);
    g_autoptr(GString) value = g_string_new(NULL);
    /* Text and names take turns. */
    for (size_t i = 0; parts[i] != NULL; i++) {
        const char *text = i % 2 == 0 ? parts[i] : g_environ_getenv(variables, parts[i]);
        /* CI systems set a secret that they do not have to the empty string. */
        if (i % 2 == 1 && (text == NULL || *text == '\0' || !g_utf8_validate(text, -1, NULL)))
            return sc_input_fail(error, "it types ${%s}; set that environment variable", parts[i]);
        if (i % 2 == 1)
            g_ptr_array_add(secrets, g_strdup(text));
        step->is_secret |= i % 2 == 1;
        g_string_append(value, text);
    }
    char *selectors = cJSON_PrintUnformatted(sc_json_get(step->fields, "selectors"));
    if (sc_text_matches(selectors, "passw|passphrase|pwd|secret")) {
        step->is_secret = true;
        g_ptr_array_add(secrets, g_strdup(value->str));
    }
    cJSON_free(selectors);
    step->value = g_string_free(g_steal_pointer(&value), FALSE);
    return true;
}

bool sc_recorded_step_read(ScRecordedStep *step, const cJSON *item, char **variables, GPtrArray *secrets,
                           GError **error)
{
    if (!read_verb(item, &step->does.verb, error) || !check_fields(item, step->does.verb, error) ||
        !sc_recorded_timeout(item, &step->timeout_ms, error))
        return false;
    step->does.target = name_target(item, &step->does.is_named);
    step->navigates = cJSON_GetArraySize(sc_json_get(item, "assertedEvents")) > 0;
    step->fields = cJSON_Duplicate(item, true);
    cJSON_DeleteItemFromObjectCaseSensitive(step->fields, "value");
    return step->does.verb != SC_VERB_CHANGE ||
           read_value(step, sc_json_string(item, "value"), variables, secrets, error);
}
