#include "crawler/inputs/markup.h"

#include "crawler/inputs/host_checks.h"
#include "model/text.h"

#include <libxml/HTMLparser.h>
#include <string.h>

#define AROUND_NAMES " \t\r\n/\\\"'`()<>=,;?#&"
/* With less, a document that has scripts is an app's shell. */
#define MIN_OWN_TEXT_BYTES 200
#define IN_STYLES "(?:url\\(\\s*[\"']?|@import\\s*[\"'])\\K[^\"')\\s]+"
#define IN_SOURCE_SET "(?:^|,)\\s*\\K[^\\s,]+(?:,[^\\s,]+)*"
/* A script sends such a link in its own way, or asks first. */
#define OF_A_CONTROL "method$|confirm|^onclick$|^(data-)?(hx|ic)-"
#define HEADING "^h[1-6]$"

typedef struct {
    ScMarkup *markup;
    GHashTable *names;
    const char *production_host;
    ScUrl *base;
    cJSON *head, *links, *anchors;
    size_t text_bytes;
    bool needs_browser;
} Reading;

static const char *name_of(const xmlNode *node)
{
    return node != NULL && node->type == XML_ELEMENT_NODE ? (const char *)node->name : "";
}

static const char *value_of(const xmlAttr *attribute)
{
    return attribute != NULL && attribute->children != NULL ? (const char *)attribute->children->content : "";
}

static const char *attribute_of(const xmlNode *element, const char *name)
{
    return value_of(xmlHasProp(element, (const xmlChar *)name));
}

static void add_address(const Reading *reading, GPtrArray *urls, const char *written)
{
    ScUrl *url = *written != '\0' && *written != '#' ? sc_url_resolve(reading->base, written) : NULL;
    if (url != NULL)
        g_ptr_array_add(urls, url);
}

static void add_matches(const Reading *reading, const char *text, const char *pattern)
{
    g_autoptr(GMatchInfo) match = NULL;
    for (g_regex_match(sc_text_regex(pattern), text, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *written = g_match_info_fetch(match, 0);
        add_address(reading, reading->markup->files, written);
    }
}

static void look_for_names(const Reading *reading, const char *text)
{
    for (; reading->names != NULL && *text != '\0'; text += strspn(text, AROUND_NAMES)) {
        size_t length = strcspn(text, AROUND_NAMES);
        g_autofree char *word = memchr(text, '.', length) != NULL ? g_strndup(text, length) : NULL;
        g_autofree char *decoded = word != NULL ? sc_url_decode(word) : NULL;
        reading->markup->mentions |= decoded != NULL && g_hash_table_contains(reading->names, decoded);
        text += length;
    }
}

static void read_script(const Reading *reading, const char *code)
{
    look_for_names(reading, code);
    reading->markup->checks_host |=
        reading->production_host != NULL && sc_script_checks_host(code, reading->production_host);
}

static char *tidy(const char *text)
{
    return g_strstrip(g_regex_replace_literal(sc_text_regex("\\s+"), text, -1, 0, " ", 0, NULL));
}

static cJSON *text_of(const xmlNode *element)
{
    xmlChar *content = xmlNodeGetContent(element);
    g_autofree char *text = tidy(content != NULL ? (const char *)content : "");
    xmlFree(content);
    return sc_json_text(text);
}

static void read_link(Reading *reading, xmlNode *link)
{
    const char *written = attribute_of(link, "href");
    g_autoptr(ScUrl) url =
        *written != '\0' && *written != '#' ? sc_url_resolve(reading->base, written) : NULL;
    bool is_link = url != NULL && sc_url_same_origin(url, reading->base);
    for (const xmlAttr *each = link->properties; each != NULL && is_link; each = each->next)
        is_link = xmlStrEqual(each->name, (const xmlChar *)"href") ||
                  !sc_text_matches((const char *)each->name, OF_A_CONTROL);
    if (!is_link)
        return;
    cJSON *seen = cJSON_CreateObject();
    sc_json_add_string(seen, "url", url->href);
    sc_json_add_string(seen, "written", written);
    if (sc_text_matches(name_of(link->parent), HEADING) ||
        sc_text_matches(name_of(xmlFirstElementChild(link)), HEADING))
        cJSON_AddTrueToObject(seen, "isHeadline");
    cJSON_AddItemToArray(reading->links, seen);
}

static void read_meta(Reading *reading, const xmlNode *meta)
{
    g_autofree char *content = tidy(attribute_of(meta, "content"));
    const char *name = attribute_of(meta, "name");
    reading->needs_browser |= sc_text_matches(attribute_of(meta, "http-equiv"), "refresh");
    if (sc_text_matches(name, "^(robots|googlebot)$")) {
        reading->needs_browser |= cJSON_HasObjectItem(reading->head, "robots");
        sc_json_add_string(reading->head, "robots", content);
    } else if (sc_text_matches(name, "^description$") && *content != '\0' &&
               !cJSON_HasObjectItem(reading->head, "tags")) {
        cJSON *tag = cJSON_Parse("{\"name\":\"description\"}");
        sc_json_add_string(tag, "value", content);
        cJSON_AddItemToArray(cJSON_AddArrayToObject(reading->head, "tags"), tag);
    }
}

/* For the page's record. */
static void read_element(Reading *reading, xmlNode *element)
{
    const char *tag = name_of(element);
    bool is_link = g_str_equal(tag, "a") || g_str_equal(tag, "area");
    const char *const anchors[] = {attribute_of(element, "id"), is_link ? attribute_of(element, "name") : ""};
    for (size_t i = 0; i < G_N_ELEMENTS(anchors); i++) {
        if (*anchors[i] != '\0')
            cJSON_AddItemToArray(reading->anchors, sc_json_text(anchors[i]));
    }
    if (is_link) {
        read_link(reading, element);
    } else if (g_str_equal(tag, "meta")) {
        read_meta(reading, element);
    } else if (g_str_equal(tag, "title") && !cJSON_HasObjectItem(reading->head, "title")) {
        cJSON_AddItemToObject(reading->head, "title", text_of(element));
    } else if (g_str_equal(tag, "link")) {
        g_autoptr(ScUrl) url = sc_url_resolve(reading->base, attribute_of(element, "href"));
        reading->needs_browser |= *attribute_of(element, "hreflang") != '\0';
        if (url != NULL && sc_text_matches(attribute_of(element, "rel"), "^canonical$"))
            sc_json_add_string(reading->head, "canonical", url->href);
    }
}

/* A link's end is not loaded, and neither is that of a <link> to the next page or a feed. */
static bool leads_away(const xmlNode *element)
{
    const char *tag = name_of(element);
    return g_str_equal(tag, "a") || g_str_equal(tag, "area") || g_str_equal(tag, "base") ||
           (g_str_equal(tag, "link") &&
            !sc_text_matches(attribute_of(element, "rel"), "stylesheet|icon|preload|manifest"));
}

static void read_attribute(Reading *reading, const xmlNode *element, const xmlAttr *attribute)
{
    static const char *const addresses[] = {"src",  "href",       "xlink:href", "poster",
                                            "data", "background", NULL};
    static const char *const frames[] = {"iframe", "frame", "object", "embed", NULL};
    const char *name = (const char *)attribute->name;
    const char *value = value_of(attribute);
    ScMarkup *markup = reading->markup;
    markup->has_scripts |=
        g_str_has_prefix(name, "on") || g_str_equal(name, "srcdoc") || g_str_has_prefix(value, "javascript:");
    if (g_str_equal(name, "href") && leads_away(element))
        return;
    (g_str_has_prefix(name, "on") ? read_script : look_for_names)(reading, value);
    if (g_strv_contains(addresses, name))
        add_address(reading, g_strv_contains(frames, name_of(element)) ? markup->frames : markup->files,
                    value);
    else if (g_str_has_suffix(name, "srcset"))
        add_matches(reading, value, IN_SOURCE_SET);
    else if (g_str_equal(name, "style"))
        add_matches(reading, value, IN_STYLES);
}

static void read_node(Reading *reading, xmlNode *node)
{
    const char *tag = name_of(node);
    const char *content = node->type == XML_TEXT_NODE || node->type == XML_CDATA_SECTION_NODE
                              ? (const char *)node->content
                              : NULL;
    if (content != NULL && g_str_equal(name_of(node->parent), "style"))
        add_matches(reading, content, IN_STYLES);
    else if (content != NULL && g_str_equal(name_of(node->parent), "script"))
        read_script(reading, content);
    else if (content != NULL)
        reading->text_bytes += strlen(content + strspn(content, " \t\r\n"));
    if (*tag == '\0')
        return;
    ScUrl *base = g_str_equal(tag, "base") ? sc_url_resolve(reading->base, attribute_of(node, "href")) : NULL;
    if (base != NULL) {
        sc_url_free(reading->base);
        reading->base = base;
    }
    reading->markup->has_scripts |=
        g_str_equal(tag, "script") && !sc_text_matches(attribute_of(node, "type"), "ld\\+json");
    for (const xmlAttr *attribute = node->properties; attribute != NULL; attribute = attribute->next)
        read_attribute(reading, node, attribute);
    if (reading->names != NULL)
        read_element(reading, node);
}

/* In the document's order. */
static xmlNode *next_node(xmlNode *node)
{
    if (node->children != NULL && node->type == XML_ELEMENT_NODE && !g_str_equal(name_of(node), "noscript"))
        return node->children;
    while (node != NULL && node->next == NULL)
        node = node->parent;
    return node != NULL ? node->next : NULL;
}

static void read_document(Reading *reading, const char *text)
{
    g_autoptr(cJSON) record =
        cJSON_Parse("{\"load\":{\"hasDocument\":true},\"content\":{\"drawn\":true,\"text\":\"\"}}");
    cJSON *links = cJSON_AddObjectToObject(record, "links");
    reading->head = cJSON_AddObjectToObject(record, "head");
    reading->links = cJSON_AddArrayToObject(links, "links");
    reading->anchors = cJSON_AddArrayToObject(links, "anchors");
    xmlDoc *document = htmlReadDoc((const xmlChar *)text, NULL, "UTF-8",
                                   HTML_PARSE_RECOVER | HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING |
                                       HTML_PARSE_NONET | XML_PARSE_HUGE);
    for (xmlNode *node = document != NULL ? document->children : NULL; node != NULL; node = next_node(node))
        read_node(reading, node);
    xmlFreeDoc(document);
    bool has_scripts = reading->markup->has_scripts;
    /* Scripts may add more. */
    if (has_scripts)
        cJSON_DeleteItemFromObject(links, "anchors");
    if (reading->names != NULL && !reading->needs_browser &&
        reading->text_bytes >= (has_scripts ? MIN_OWN_TEXT_BYTES : 1))
        reading->markup->record = g_steal_pointer(&record);
}

ScMarkup sc_markup_read(const ScResponse *response, GHashTable *names, const char *production_host)
{
    ScMarkup markup = {.files = g_ptr_array_new_with_free_func((GDestroyNotify)sc_url_free),
                       .frames = g_ptr_array_new_with_free_func((GDestroyNotify)sc_url_free)};
    Reading reading = {&markup, names, production_host, .base = sc_url_copy(response->url)};
    g_autofree char *text = g_utf8_make_valid(response->body->str, (gssize)response->body->len);
    if (response->location != NULL)
        add_address(&reading, markup.frames, response->location);
    else if (sc_type_is_html(response->content_type))
        read_document(&reading, text);
    else if (g_str_equal(response->content_type, "text/css"))
        add_matches(&reading, text, IN_STYLES);
    else if (sc_text_matches(response->content_type, "script|svg"))
        read_script(&reading, text);
    sc_url_free(reading.base);
    return markup;
}

void sc_markup_clear(ScMarkup *markup)
{
    g_clear_pointer(&markup->files, g_ptr_array_unref);
    g_clear_pointer(&markup->frames, g_ptr_array_unref);
    g_clear_pointer(&markup->record, cJSON_Delete);
}
