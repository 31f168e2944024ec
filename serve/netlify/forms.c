#include "serve/netlify/forms.h"

#include "model/each.h"
#include "model/text.h"

#include <string.h>

/* The page must keep all its other bytes, so it is searched and not parsed. The first alternatives pass over
 * what is no markup. A form's groups are its attributes and its content. */
#define ATTRIBUTES "((?:[^>=\\0]++|=\\s*+(?:\"[^\"\\0]*+\"|'[^'\\0]*+')?)*+)"
#define FORM \
    "(?s)<!--.*?-->|<script\\b.*?</script|<style\\b.*?</style|<textarea\\b.*?</textarea|" \
    "<form(?=[\\s>])" ATTRIBUTES ">(?=(.*?)(?:</form|\\z))"
#define INPUT "<input(?=\\s)" ATTRIBUTES ">"
#define ATTRIBUTE "([^\\s=/]+)(?:\\s*=\\s*(?|\"([^\"]*)\"|'([^']*)'|(\\S*)))?"
#define POSTED_NAME "(?:^|&)form-name=([^&]*)|;\\s*name=\"form-name\"\\r\\n\\r\\n([^\\r]*)"

typedef struct {
    size_t attributes_start, attributes_end;
    char *unmarked; /* Its attributes without the mark. */
    char *name;     /* As it is written in HTML. */
    bool has_action;
    bool has_name_field;
} Form;

static void clear_form(Form *form)
{
    g_free(form->unmarked);
    g_free(form->name);
}

/* In bytes, since a page may have any encoding. */
static GMatchInfo *search(const char *pattern, const char *text, size_t length)
{
    g_autoptr(GRegex) regex = g_regex_new(pattern, G_REGEX_CASELESS | G_REGEX_RAW, 0, NULL);
    GMatchInfo *match = NULL;
    g_regex_match_full(regex, text, (gssize)length, 0, 0, &match, NULL);
    return match;
}

static char *group(const GMatchInfo *match, int number)
{
    char *text = g_match_info_fetch(match, number);
    return text != NULL ? text : g_strdup("");
}

/* The value of one of a tag's `attributes`, or NULL. It is blanked out there if `takes`. */
static char *attribute(char *attributes, const char *wanted, bool takes)
{
    g_autoptr(GMatchInfo) match = search(ATTRIBUTE, attributes, strlen(attributes));
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *name = group(match, 1);
        if (g_ascii_strcasecmp(name, wanted) != 0)
            continue;
        char *value = group(match, 2);
        int start = 0;
        int end = 0;
        if (takes && g_match_info_fetch_pos(match, 0, &start, &end))
            memset(attributes + start, ' ', (size_t)(end - start));
        return value;
    }
    return NULL;
}

static bool take_mark(char *attributes)
{
    g_autofree char *bare = attribute(attributes, "netlify", true);
    g_autofree char *data = attribute(attributes, "data-netlify", true);
    return (bare != NULL && !g_str_equal(bare, "false")) || (data != NULL && !g_str_equal(data, "false"));
}

/* The value of the form's own field form-name, or NULL. */
static char *name_field(const char *content)
{
    g_autoptr(GMatchInfo) match = search(INPUT, content, strlen(content));
    for (; g_match_info_matches(match); g_match_info_next(match, NULL)) {
        g_autofree char *attributes = group(match, 1);
        g_autofree char *name = attribute(attributes, "name", false);
        if (sc_text_equal(name, "form-name"))
            return attribute(attributes, "value", false);
    }
    return NULL;
}

static void add_if_marked(GArray *forms, const GMatchInfo *match)
{
    g_autofree char *attributes = group(match, 1);
    int start = 0;
    int end = 0;
    if (!take_mark(attributes) || !g_match_info_fetch_pos(match, 1, &start, &end))
        return;
    g_autofree char *content = group(match, 2);
    g_autofree char *field = name_field(content);
    g_autofree char *action = attribute(attributes, "action", false);
    char *name = attribute(attributes, "name", false);
    name = name != NULL ? name : field != NULL ? g_strdup(field) : attribute(attributes, "id", false);
    Form form = {(size_t)start,
                 (size_t)end,
                 g_steal_pointer(&attributes),
                 name != NULL ? name : g_strdup("form"),
                 action != NULL && *action != '\0',
                 field != NULL};
    g_array_append_val(forms, form);
}

/* Nearly all pages are passed over by this. */
static bool mentions_netlify(const char *text, size_t length)
{
    for (const char *at = text, *end = text + length; at != NULL && end - at >= (ptrdiff_t)strlen("netlify");
         at = memchr(at + 1, 'n', (size_t)(end - at - 1))) {
        if (memcmp(at, "netlify", strlen("netlify")) == 0)
            return true;
    }
    return false;
}

static GArray *marked_forms(GBytes *html)
{
    GArray *forms = g_array_new(FALSE, FALSE, sizeof(Form));
    g_array_set_clear_func(forms, (GDestroyNotify)clear_form);
    size_t length = 0;
    const char *text = g_bytes_get_data(html, &length);
    if (length == 0 || length > G_MAXINT || !mentions_netlify(text, length))
        return forms;
    g_autoptr(GMatchInfo) match = search(FORM, text, length);
    for (; g_match_info_matches(match); g_match_info_next(match, NULL))
        add_if_marked(forms, match);
    return forms;
}

void sc_forms_register(GHashTable *forms, GBytes *html)
{
    static const char *const entities[][2] = {
        {"&#39;", "'"}, {"&#x27;", "'"}, {"&quot;", "\""}, {"&#38;", "&"}, {"&amp;", "&"}};
    g_autoptr(GArray) marked = marked_forms(html);
    SC_EACH (const Form, form, marked) {
        GString *name = g_string_new(form->name);
        for (size_t i = 0; i < G_N_ELEMENTS(entities); i++)
            g_string_replace(name, entities[i][0], entities[i][1], 0);
        bool has_action = form->has_action || g_hash_table_lookup(forms, name->str) != NULL;
        g_hash_table_insert(forms, g_string_free(name, FALSE), has_action ? forms : NULL);
    }
}

GBytes *sc_forms_deploy(GBytes *html)
{
    g_autoptr(GArray) marked = marked_forms(html);
    if (marked->len == 0)
        return g_bytes_ref(html);
    size_t length = 0;
    const char *text = g_bytes_get_data(html, &length);
    GString *page = g_string_new(NULL);
    size_t copied = 0;
    SC_EACH (const Form, form, marked) {
        g_autofree char *name = sc_text_replace(form->name, "\"", "&quot;");
        g_string_append_len(page, text + copied, (gssize)(form->attributes_start - copied));
        g_string_append_printf(page, "%s>", form->unmarked);
        if (!form->has_name_field)
            g_string_append_printf(page, "<input type=\"hidden\" name=\"form-name\" value=\"%s\">", name);
        copied = form->attributes_end + 1;
    }
    return g_string_free_to_bytes(g_string_append_len(page, text + copied, (gssize)(length - copied)));
}

char *sc_form_name_posted(GBytes *body)
{
    if (body == NULL || g_bytes_get_size(body) == 0)
        return NULL;
    g_autoptr(GMatchInfo) match = search(POSTED_NAME, g_bytes_get_data(body, NULL), g_bytes_get_size(body));
    if (!g_match_info_matches(match))
        return NULL;
    g_autofree char *encoded = group(match, 1);
    return *encoded != '\0' ? g_uri_unescape_string(g_strdelimit(encoded, "+", ' '), NULL) : group(match, 2);
}
