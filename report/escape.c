#include "report/escape.h"

#include "model/json.h"
#include "model/text.h"

#include <string.h>

bool sc_is_web_url(const char *text)
{
    return text != NULL && (g_str_has_prefix(text, "http://") || g_str_has_prefix(text, "https://"));
}

char *sc_escape_line(const char *text, size_t max_chars)
{
    g_autofree char *clipped = sc_text_clip(text != NULL ? text : "", max_chars);
    char *line = sc_text_one_line(clipped);
    /* U+FFFE and U+FFFF are valid UTF-8 but not valid XML. They become U+FFFD. */
    for (char *at = strstr(line, "\xEF\xBF"); at != NULL; at = strstr(at + 3, "\xEF\xBF")) {
        if (at[2] == '\xBE' || at[2] == '\xBF')
            at[2] = '\xBD';
    }
    return line;
}

char *sc_escape_lines(const char *text)
{
    g_autofree char *clipped = sc_text_clip(text != NULL ? text : "", SC_MAX_SHOWN_CHARS);
    g_auto(GStrv) lines = g_strsplit(clipped, "\n", -1);
    for (char **line = lines; *line != NULL; line++) {
        g_autofree char *raw = *line;
        *line = sc_escape_line(raw, SC_MAX_SHOWN_CHARS);
    }
    return g_strjoinv("\n", lines);
}

static bool starts_entity(const char *at)
{
    do
        at++;
    while (g_ascii_isalnum(*at) || *at == '#');
    return *at == ';';
}

/* Characters that are common in URLs are left alone where they mean nothing, so that the
 * source reads well. */
static bool needs_backslash(const char *line, const char *at)
{
    char before = at > line ? at[-1] : ' ';
    if (*at == '_')
        return !g_ascii_isalnum(before) || !g_ascii_isalnum(at[1]);
    if (*at == '#')
        return before == ' ';
    if (*at == '&')
        return starts_entity(at);
    return strchr("\\`*[]|~$", *at) != NULL;
}

/* GitHub links a bare URL, and would show the escapes within it. Escaping its start keeps it text. */
static bool starts_awkward_link(const char *line, const char *at)
{
    if (!g_str_has_prefix(at, "://") && !(at - line >= 3 && g_str_has_prefix(at - 3, "www.")))
        return false;
    while (*at != '\0' && *at != ' ' && *at != '<' && !needs_backslash(line, at))
        at++;
    return *at != '\0' && *at != ' ';
}

void sc_escape_markdown(GString *out, const char *text)
{
    g_autofree char *line = sc_escape_line(text, SC_MAX_SHOWN_CHARS);
    for (const char *at = line; *at != '\0'; at++) {
        /* Not every renderer honours a backslash before a tag. */
        if (*at == '<') {
            g_string_append(out, "&lt;");
            continue;
        }
        if (needs_backslash(line, at) || starts_awkward_link(line, at))
            g_string_append_c(out, '\\');
        g_string_append_c(out, *at);
    }
}

void sc_escape_markdown_code(GString *out, const char *text)
{
    g_autofree char *line = sc_escape_line(text, SC_MAX_SHOWN_CHARS);
    size_t longest = 0;
    for (const char *at = strchr(line, '`'); at != NULL; at = strchr(at + strspn(at, "`"), '`'))
        longest = MAX(longest, strspn(at, "`"));
    g_autofree char *fence = g_strnfill(longest + 1, '`');
    const char *padding = longest > 0 || *line == '\0' ? " " : "";
    g_string_append_printf(out, "%s%s%s%s%s", fence, padding, line, padding, fence);
}

void sc_markdown_printf(GString *out, const char *markup, ...)
{
    va_list arguments;
    va_start(arguments, markup);
    for (const char *at = strchr(markup, '%'); at != NULL; at = strchr(markup, '%')) {
        g_assert(at[1] == 's' || at[1] == 'u');
        bool is_code = at > markup && at[-1] == '`' && at[2] == '`';
        g_string_append_len(out, markup, at - markup - is_code);
        if (at[1] == 's')
            (is_code ? sc_escape_markdown_code : sc_escape_markdown)(out, va_arg(arguments, const char *));
        else
            g_string_append_printf(out, "%u", va_arg(arguments, unsigned));
        markup = at + 2 + is_code;
    }
    va_end(arguments);
    g_string_append(out, markup);
}

static void write_html_text(FILE *out, const char *text)
{
    g_autofree char *lines = sc_escape_lines(text);
    g_autofree char *escaped = g_markup_escape_text(lines, -1);
    (void)fputs(escaped, out);
}

void sc_escape_html(FILE *out, const char *markup, ...)
{
    va_list arguments;
    va_start(arguments, markup);
    for (const char *at = strchr(markup, '%'); at != NULL; at = strchr(markup, '%')) {
        g_assert(at[1] == 's' || at[1] == 'u');
        (void)fwrite(markup, 1, (size_t)(at - markup), out);
        if (at[1] == 's')
            write_html_text(out, va_arg(arguments, const char *));
        else
            (void)fprintf(out, "%u", va_arg(arguments, unsigned));
        markup = at + 2;
    }
    va_end(arguments);
    (void)fputs(markup, out);
}

void sc_escape_script_string(FILE *out, const char *text)
{
    g_autofree char *lines = sc_escape_lines(text);
    g_autoptr(cJSON) string = cJSON_CreateStringReference(lines);
    char *json = cJSON_PrintUnformatted(string);
    g_autofree char *escaped = sc_text_replace(json, "<", "\\u003c");
    cJSON_free(json);
    (void)fputs(escaped, out);
}
