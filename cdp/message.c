#include "cdp/message.h"

#include <string.h>

#define UNICODE_ESCAPE_BYTES 6
#define REPLACEMENT "\\ufffd"
#define KEPT_BUFFER_BYTES ((size_t)1024 * 1024)

struct ScMessage {
    GString *text;
    size_t max_string_bytes;
    size_t max_message_bytes;
    size_t string_start;
    char escape[UNICODE_ESCAPE_BYTES + 1]; /* The escape sequence read so far. */
    size_t escape_length;
    char high[UNICODE_ESCAPE_BYTES + 1]; /* A high surrogate that waits for its other half, or empty. */
    bool in_string;
};

ScMessage *sc_message_new(size_t max_string_bytes, size_t max_message_bytes)
{
    ScMessage message = {.text = g_string_new(NULL),
                         .max_string_bytes = max_string_bytes,
                         .max_message_bytes = max_message_bytes};
    return g_memdup2(&message, sizeof message);
}

void sc_message_free(ScMessage *message)
{
    g_string_free(message->text, TRUE);
    g_free(message);
}

static size_t room_in_string(const ScMessage *message)
{
    size_t used = message->text->len - message->string_start;
    return used < message->max_string_bytes ? message->max_string_bytes - used : 0;
}

static void append_escapes(ScMessage *message, const char *first, const char *second)
{
    if (room_in_string(message) > 0)
        g_string_append(g_string_append(message->text, first), second);
}

static void drop_lone_surrogate(ScMessage *message)
{
    if (message->high[0] != '\0')
        append_escapes(message, REPLACEMENT, "");
    message->high[0] = '\0';
}

/* cJSON rejects a whole message for a lone surrogate, and ends a string at \u0000. */
static void end_escape(ScMessage *message)
{
    const char *escape = message->escape;
    guint64 unit = escape[1] == 'u' ? g_ascii_strtoull(escape + 2, NULL, 16) : ' ';
    bool is_low = unit >= 0xDC00 && unit <= 0xDFFF;
    if (is_low && message->high[0] != '\0') {
        append_escapes(message, message->high, escape);
        message->high[0] = '\0';
        return;
    }
    drop_lone_surrogate(message);
    if (unit >= 0xD800 && unit <= 0xDBFF)
        g_strlcpy(message->high, escape, sizeof message->high);
    else
        append_escapes(message, is_low || unit == 0 ? REPLACEMENT : escape, "");
}

static size_t read_escape(ScMessage *message, char byte)
{
    message->escape[message->escape_length++] = byte;
    message->escape[message->escape_length] = '\0';
    if (message->escape_length == (message->escape[1] == 'u' ? UNICODE_ESCAPE_BYTES : 2)) {
        end_escape(message);
        message->escape_length = 0;
    }
    return 1;
}

static size_t read_quote(ScMessage *message)
{
    drop_lone_surrogate(message);
    g_string_append_c(message->text, '"');
    message->in_string = !message->in_string;
    message->string_start = message->text->len;
    return 1;
}

static size_t read_plain(ScMessage *message, const char *bytes, size_t length)
{
    size_t count = 1;
    while (count < length && bytes[count] != '"' && bytes[count] != '\\')
        count++;
    drop_lone_surrogate(message);
    g_string_append_len(message->text, bytes,
                        (gssize)(message->in_string ? MIN(count, room_in_string(message)) : count));
    return count;
}

void sc_message_feed(ScMessage *message, const char *bytes, size_t length)
{
    for (size_t at = 0; at < length && message->text->len <= message->max_message_bytes;) {
        if (message->escape_length > 0 || (message->in_string && bytes[at] == '\\'))
            at += read_escape(message, bytes[at]);
        else if (bytes[at] == '"')
            at += read_quote(message);
        else
            at += read_plain(message, bytes + at, length - at);
    }
}

cJSON *sc_message_finish(ScMessage *message)
{
    GString *text = message->text;
    cJSON *parsed = NULL;
    if (text->len <= message->max_message_bytes) {
        /* Cutting a string may have split a character. */
        g_autofree char *mended = g_utf8_validate_len(text->str, text->len, NULL)
                                      ? NULL
                                      : g_utf8_make_valid(text->str, (gssize)text->len);
        parsed = cJSON_Parse(mended != NULL ? mended : text->str);
    }
    if (text->len > KEPT_BUFFER_BYTES) {
        g_string_free(text, TRUE);
        text = g_string_new(NULL);
    }
    *message = (ScMessage){.text = g_string_truncate(text, 0),
                           .max_string_bytes = message->max_string_bytes,
                           .max_message_bytes = message->max_message_bytes};
    return parsed;
}

cJSON *sc_message_parse(const char *json)
{
    if (json == NULL)
        return NULL;
    ScMessage *message = sc_message_new(SC_MAX_STRING_BYTES, SC_MAX_MESSAGE_BYTES);
    sc_message_feed(message, json, strlen(json));
    cJSON *parsed = sc_message_finish(message);
    sc_message_free(message);
    return parsed;
}

cJSON *sc_params(const char *name, ...)
{
    cJSON *params = cJSON_CreateObject();
    va_list arguments;
    va_start(arguments, name);
    for (; name != NULL; name = va_arg(arguments, const char *))
        cJSON_AddItemToObject(params, name, va_arg(arguments, cJSON *));
    va_end(arguments);
    return params;
}

const char *sc_param_string(const cJSON *params, const char *name)
{
    return cJSON_GetStringValue(cJSON_GetObjectItemCaseSensitive(params, name));
}
