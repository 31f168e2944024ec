#include "sitemap/read/elements.h"

#include "model/text.h"
#include "sitemap/date.h"

#include <libxml/parser.h>
#include <string.h>

/* libxml2 gives up on one huge piece. */
#define PIECE_BYTES ((size_t)64 * 1024)

static const ScVocabulary vocabularies[] = {
    {"urlset", "url", "", 2, false},       {"sitemapindex", "sitemap", "", 2, false},
    {"rss", "item", "<channel>", 3, true}, {"RDF", "item", "", 2, true},
    {"feed", "entry", "", 2, true},
};

/* Each spare field stands in for the one before it. */
typedef enum {
    FIELD_LOC,
    FIELD_SPARE_LOC,
    FIELD_DATE,
    FIELD_SPARE_DATE,
    FIELD_NONE,
} Field;

typedef struct {
    const char *name;
    const char *prefix;
    int attribute_count;
    const xmlChar **attributes; /* Five pointers each: name, prefix, namespace, value, end of the value. */
} Tag;

struct ScElements {
    const ScVocabulary *vocabulary;
    ScRecordSink sink;
    void *data;
    xmlParserCtxt *parser;
    unsigned depth;
    size_t unparsed_bytes; /* Fed since the parser last reported anything. */
    bool complete;
    bool over_limit;
    bool lacks_loc;

    const char *entry; /* The open entry's name, or NULL. The parser owns names. */
    const char *entry_prefix;
    Field open_field;
    GString *text;
    char *fields[FIELD_NONE];
};

/* XML minds letter case, but a <Loc> or <lastMod> can mean nothing else, and would be lost without a word. */
static bool is_named(const char *name, size_t length, const char *wanted)
{
    return length == strlen(wanted) && g_ascii_strncasecmp(name, wanted, length) == 0;
}

static bool is(const char *name, const char *wanted)
{
    return g_ascii_strcasecmp(name, wanted) == 0;
}

const ScVocabulary *sc_vocabulary_find(const char *name, size_t length)
{
    for (size_t i = 0; i < G_N_ELEMENTS(vocabularies); i++) {
        if (is_named(name, length, vocabularies[i].root))
            return &vocabularies[i];
    }
    return NULL;
}

bool sc_vocabulary_has_entry(const ScVocabulary *vocabulary, const char *name, size_t length)
{
    if (vocabulary->is_feed)
        return is_named(name, length, vocabulary->entry);
    /* Some generators put both kinds in one file. */
    return is_named(name, length, "url") || is_named(name, length, "sitemap");
}

static char *attribute_of(const Tag *tag, const char *name)
{
    const xmlChar **attribute = tag->attributes;
    for (int i = 0; i < tag->attribute_count; i++, attribute += 5) {
        if (is((const char *)attribute[0], name))
            return g_strndup((const char *)attribute[3], (size_t)(attribute[4] - attribute[3]));
    }
    return NULL;
}

/* The first value that is not blank stays. */
static void set_field(ScElements *elements, Field field, char *value)
{
    if (elements->fields[field] == NULL && *g_strstrip(value) != '\0')
        elements->fields[field] = g_strdup(value);
}

static Field start_feed_link(ScElements *elements, const Tag *tag)
{
    g_autofree char *href = attribute_of(tag, "href");
    g_autofree char *relation = attribute_of(tag, "rel");
    if (href != NULL && (relation == NULL || g_str_equal(relation, "alternate")))
        set_field(elements, FIELD_LOC, href);
    return href == NULL ? FIELD_LOC : FIELD_NONE;
}

static Field start_field(ScElements *elements, const Tag *tag)
{
    const char *name = tag->name;
    /* image:loc has the same local name as loc. */
    bool is_own = tag->prefix == NULL || sc_text_equal(tag->prefix, elements->entry_prefix);
    if (!elements->vocabulary->is_feed) {
        Field field = is(name, "loc") ? FIELD_LOC : is(name, "lastmod") ? FIELD_DATE : FIELD_NONE;
        return is_own ? field : FIELD_NONE;
    }
    if (is_own && is(name, "link"))
        return start_feed_link(elements, tag);
    if (is_own && is(name, "guid")) {
        g_autofree char *is_link = attribute_of(tag, "isPermaLink");
        return sc_text_equal(is_link, "false") ? FIELD_NONE : FIELD_SPARE_LOC;
    }
    if (is_own && (is(name, "pubDate") || is(name, "updated") || is(name, "modified")))
        return FIELD_DATE;
    bool is_date = is(name, "updated") || is(name, "published") || is(name, "issued") || is(name, "date");
    return is_date ? FIELD_SPARE_DATE : FIELD_NONE;
}

static void exceed_limit(ScElements *elements)
{
    elements->over_limit = true;
    elements->open_field = FIELD_NONE;
    xmlStopParser(elements->parser);
}

/* NOLINTNEXTLINE(readability-function-size): libxml2 sets the parameters. */
static void on_start(void *data, const xmlChar *name, const xmlChar *prefix, G_GNUC_UNUSED const xmlChar *uri,
                     G_GNUC_UNUSED int namespace_count, G_GNUC_UNUSED const xmlChar **namespaces,
                     int attribute_count, G_GNUC_UNUSED int defaulted_count, const xmlChar **attributes)
{
    ScElements *elements = data;
    Tag tag = {(const char *)name, (const char *)prefix, attribute_count, attributes};
    unsigned entry_depth = elements->vocabulary->entry_depth;
    elements->unparsed_bytes = 0;
    /* Markup inside a field spoils its text. */
    elements->open_field = FIELD_NONE;
    if (++elements->depth > SC_MAX_XML_DEPTH) {
        exceed_limit(elements);
    } else if (elements->entry != NULL && elements->depth == entry_depth + 1) {
        elements->open_field = start_field(elements, &tag);
        g_string_truncate(elements->text, 0);
    } else if (elements->depth == entry_depth &&
               sc_vocabulary_has_entry(elements->vocabulary, tag.name, strlen(tag.name))) {
        elements->entry = tag.name;
        elements->entry_prefix = tag.prefix;
    }
}

static void on_text(void *data, const xmlChar *text, int length)
{
    ScElements *elements = data;
    elements->unparsed_bytes = 0;
    if (elements->open_field == FIELD_NONE)
        return;
    g_string_append_len(elements->text, (const char *)text, length);
    if (elements->text->len > SC_MAX_RECORD_BYTES)
        exceed_limit(elements);
}

static void end_entry(ScElements *elements)
{
    char **fields = elements->fields;
    const char *loc = fields[FIELD_LOC];
    if (loc == NULL && fields[FIELD_SPARE_LOC] != NULL && g_str_has_prefix(fields[FIELD_SPARE_LOC], "http"))
        loc = fields[FIELD_SPARE_LOC];
    const char *date = fields[FIELD_DATE] != NULL ? fields[FIELD_DATE] : fields[FIELD_SPARE_DATE];
    g_autofree char *lastmod = elements->vocabulary->is_feed ? sc_date_from_feed(date) : sc_date_w3c(date);
    if (loc != NULL)
        elements->sink(&(ScRecord){loc, lastmod, is(elements->entry, "sitemap")}, elements->data);
    /* A feed's item needs no link. */
    elements->lacks_loc |= loc == NULL && !elements->vocabulary->is_feed;
    for (Field field = 0; field < FIELD_NONE; field++)
        g_clear_pointer(&fields[field], g_free);
    elements->entry = NULL;
}

static void on_end(void *data, G_GNUC_UNUSED const xmlChar *name, G_GNUC_UNUSED const xmlChar *prefix,
                   G_GNUC_UNUSED const xmlChar *uri)
{
    ScElements *elements = data;
    elements->unparsed_bytes = 0;
    if (elements->open_field != FIELD_NONE)
        set_field(elements, elements->open_field, elements->text->str);
    elements->open_field = FIELD_NONE;
    if (elements->entry != NULL && elements->depth == elements->vocabulary->entry_depth)
        end_entry(elements);
    elements->complete = --elements->depth == 0;
}

ScElements *sc_elements_new(const ScVocabulary *vocabulary, ScRecordSink sink, void *data)
{
    ScElements *elements = g_new(ScElements, 1);
    *elements = (ScElements){.vocabulary = vocabulary,
                             .sink = sink,
                             .data = data,
                             .open_field = FIELD_NONE,
                             .text = g_string_new(NULL)};
    xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                             .startElementNs = on_start,
                             .endElementNs = on_end,
                             .characters = on_text};
    elements->parser = xmlCreatePushParserCtxt(&handler, elements, NULL, 0, NULL);
    /* No DTD reaches the parser, so NOENT only keeps "&" in an attribute from arriving as "&#38;". */
    xmlCtxtUseOptions(elements->parser,
                      XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
    return elements;
}

void sc_elements_free(ScElements *elements)
{
    if (elements == NULL)
        return;
    xmlFreeParserCtxt(elements->parser);
    g_string_free(elements->text, TRUE);
    for (Field field = 0; field < FIELD_NONE; field++)
        g_free(elements->fields[field]);
    g_free(elements);
}

void sc_elements_feed(ScElements *elements, const char *text, size_t length)
{
    for (size_t used = 0; used < length && !elements->complete && !sc_elements_has_fault(elements);) {
        size_t piece = MIN(length - used, PIECE_BYTES);
        elements->unparsed_bytes += piece;
        xmlParseChunk(elements->parser, text + used, (int)piece, false);
        used += piece;
        if (elements->unparsed_bytes > SC_MAX_XML_TAG_BYTES)
            exceed_limit(elements);
    }
}

void sc_elements_finish(ScElements *elements)
{
    if (elements->entry != NULL)
        end_entry(elements);
}

bool sc_elements_is_complete(const ScElements *elements)
{
    return elements->complete;
}

bool sc_elements_has_fault(const ScElements *elements)
{
    return !elements->complete && (elements->over_limit || !elements->parser->wellFormed);
}

bool sc_elements_lack_loc(const ScElements *elements)
{
    return elements->lacks_loc;
}

bool sc_elements_is_interrupted_by(const ScElements *elements, const char *name, size_t length)
{
    if (elements->entry == NULL)
        return false;
    const char *prefix = elements->entry_prefix;
    g_autofree char *own = g_strconcat(prefix ? prefix : "", prefix ? ":" : "", elements->entry, NULL);
    /* Deep inside an extension, the name may mean something else. */
    bool in_extension =
        elements->depth > elements->vocabulary->entry_depth && elements->open_field == FIELD_NONE;
    return is_named(name, length, own) && !in_extension;
}
