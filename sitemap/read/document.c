#include "sitemap/read/document.h"

#include "model/text.h"
#include "sitemap/date.h"
#include "sitemap/read/repair.h"

#include <libxml/parser.h>
#include <string.h>

#define MAX_DEPTH 256
#define MAX_TAG_BYTES ((size_t)256 * 1024)
/* After this many faults, the rest of a file is not read. */
#define MAX_FAULTS 50000
/* libxml2 gives up on one huge piece. */
#define PIECE_BYTES ((size_t)64 * 1024)

typedef struct {
    const char *root;          /* Local names: namespaces in real files are old, misspelt or missing. */
    const char *feed_entry;    /* NULL for a sitemap or an index. */
    const char *inner_opening; /* The tags that are open between the root and an entry. */
    unsigned entry_depth;
} Vocabulary;

static const Vocabulary vocabularies[] = {
    {"urlset", NULL, "", 2}, {"sitemapindex", NULL, "", 2}, {"rss", "item", "<channel>", 3},
    {"RDF", "item", "", 2},  {"feed", "entry", "", 2},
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

/* The state of libxml2's push parser, which starts afresh after each fault. */
typedef struct {
    xmlParserCtxt *context; /* NULL until the root is found; what precedes that is dropped. */
    unsigned depth;
    size_t unparsed_bytes; /* Fed since the parser last reported anything. */
    bool complete;         /* The root has ended, with no fault before that. */
    bool over_limit;
    const char *entry; /* The open entry's name, or NULL. libxml2 owns names. */
    const char *entry_prefix;
    Field open_field;
} Parser;

struct ScDocument {
    ScRecordSink sink;
    void *data;
    ScRepair repair;
    const Vocabulary *vocabulary;
    char *root; /* Its name as written, which its end tag will repeat. */
    Parser parser;
    GString *text;            /* Of the open field. */
    char *fields[FIELD_NONE]; /* Of the open entry. */
    unsigned faults;          /* Places where text had to be skipped. */
    bool is_html;
    bool lacks_loc;
};

/* XML is case-sensitive, but a <Loc> or <lastMod> can mean nothing else, and would be lost silently. */
static bool is_named(const char *name, size_t length, const char *wanted)
{
    return length == strlen(wanted) && g_ascii_strncasecmp(name, wanted, length) == 0;
}

static bool is(const char *name, const char *wanted)
{
    return g_ascii_strcasecmp(name, wanted) == 0;
}

static const Vocabulary *find_vocabulary(const char *name, size_t length)
{
    for (size_t i = 0; i < G_N_ELEMENTS(vocabularies); i++) {
        if (is_named(name, length, vocabularies[i].root))
            return &vocabularies[i];
    }
    return NULL;
}

static bool is_entry(const Vocabulary *vocabulary, const char *name, size_t length)
{
    if (vocabulary->feed_entry != NULL)
        return is_named(name, length, vocabulary->feed_entry);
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
static void set_field(ScDocument *document, Field field, char *value)
{
    if (document->fields[field] == NULL && *g_strstrip(value) != '\0')
        document->fields[field] = g_strdup(value);
}

static Field start_feed_link(ScDocument *document, const Tag *tag)
{
    g_autofree char *href = attribute_of(tag, "href");
    g_autofree char *relation = attribute_of(tag, "rel");
    if (href != NULL && (relation == NULL || g_str_equal(relation, "alternate")))
        set_field(document, FIELD_LOC, href);
    return href == NULL ? FIELD_LOC : FIELD_NONE;
}

static Field start_field(ScDocument *document, const Tag *tag)
{
    const char *name = tag->name;
    /* image:loc has the same local name as loc. */
    bool is_own = tag->prefix == NULL || sc_text_equal(tag->prefix, document->parser.entry_prefix);
    if (document->vocabulary->feed_entry == NULL) {
        Field field = is(name, "loc") ? FIELD_LOC : is(name, "lastmod") ? FIELD_DATE : FIELD_NONE;
        return is_own ? field : FIELD_NONE;
    }
    if (is_own && is(name, "link"))
        return start_feed_link(document, tag);
    if (is_own && is(name, "guid")) {
        g_autofree char *is_link = attribute_of(tag, "isPermaLink");
        return sc_text_equal(is_link, "false") ? FIELD_NONE : FIELD_SPARE_LOC;
    }
    if (is_own && (is(name, "pubDate") || is(name, "updated") || is(name, "modified")))
        return FIELD_DATE;
    bool is_date = is(name, "updated") || is(name, "published") || is(name, "issued") || is(name, "date");
    return is_date ? FIELD_SPARE_DATE : FIELD_NONE;
}

static void exceed_limit(Parser *parser)
{
    parser->over_limit = true;
    parser->open_field = FIELD_NONE;
    xmlStopParser(parser->context);
}

/* NOLINTNEXTLINE(readability-function-size): libxml2 sets the parameters. */
static void on_start(void *data, const xmlChar *name, const xmlChar *prefix, G_GNUC_UNUSED const xmlChar *uri,
                     G_GNUC_UNUSED int namespace_count, G_GNUC_UNUSED const xmlChar **namespaces,
                     int attribute_count, G_GNUC_UNUSED int defaulted_count, const xmlChar **attributes)
{
    ScDocument *document = data;
    Tag tag = {(const char *)name, (const char *)prefix, attribute_count, attributes};
    unsigned entry_depth = document->vocabulary->entry_depth;
    document->parser.unparsed_bytes = 0;
    /* A field with markup inside it is not used. */
    document->parser.open_field = FIELD_NONE;
    if (++document->parser.depth > MAX_DEPTH) {
        exceed_limit(&document->parser);
    } else if (document->parser.entry != NULL && document->parser.depth == entry_depth + 1) {
        document->parser.open_field = start_field(document, &tag);
        g_string_truncate(document->text, 0);
    } else if (document->parser.depth == entry_depth &&
               is_entry(document->vocabulary, tag.name, strlen(tag.name))) {
        document->parser.entry = tag.name;
        document->parser.entry_prefix = tag.prefix;
    }
}

static void on_text(void *data, const xmlChar *text, int length)
{
    ScDocument *document = data;
    document->parser.unparsed_bytes = 0;
    if (document->parser.open_field == FIELD_NONE)
        return;
    g_string_append_len(document->text, (const char *)text, length);
    if (document->text->len > SC_MAX_RECORD_BYTES)
        exceed_limit(&document->parser);
}

/* Gives the sink the open entry, if there is one and its address is whole. */
static void end_entry(ScDocument *document)
{
    if (document->parser.entry == NULL)
        return;
    char **fields = document->fields;
    const char *loc = fields[FIELD_LOC];
    if (loc == NULL && fields[FIELD_SPARE_LOC] != NULL && g_str_has_prefix(fields[FIELD_SPARE_LOC], "http"))
        loc = fields[FIELD_SPARE_LOC];
    const char *date = fields[FIELD_DATE] != NULL ? fields[FIELD_DATE] : fields[FIELD_SPARE_DATE];
    g_autofree char *lastmod =
        document->vocabulary->feed_entry != NULL ? sc_date_from_feed(date) : sc_date_w3c(date);
    if (loc != NULL)
        document->sink(&(ScRecord){loc, lastmod, is(document->parser.entry, "sitemap")}, document->data);
    /* A feed's item needs no link. */
    document->lacks_loc |= loc == NULL && document->vocabulary->feed_entry == NULL;
    for (Field field = 0; field < FIELD_NONE; field++)
        g_clear_pointer(&fields[field], g_free);
    document->parser.entry = NULL;
}

static void on_end(void *data, G_GNUC_UNUSED const xmlChar *name, G_GNUC_UNUSED const xmlChar *prefix,
                   G_GNUC_UNUSED const xmlChar *uri)
{
    ScDocument *document = data;
    document->parser.unparsed_bytes = 0;
    if (document->parser.open_field != FIELD_NONE)
        set_field(document, document->parser.open_field, document->text->str);
    document->parser.open_field = FIELD_NONE;
    if (document->parser.depth == document->vocabulary->entry_depth)
        end_entry(document);
    document->parser.complete = --document->parser.depth == 0;
}

static bool has_fault(const Parser *parser)
{
    return !parser->complete && (parser->over_limit || !parser->context->wellFormed);
}

/* Parses the text that has been repaired so far. Whatever follows a fault, or the root's end, is ignored. */
static void flush(ScDocument *document)
{
    Parser *parser = &document->parser;
    GString *text = document->repair.output;
    for (size_t used = 0;
         used < text->len && parser->context != NULL && !parser->complete && !has_fault(parser);) {
        size_t piece = MIN(text->len - used, PIECE_BYTES);
        parser->unparsed_bytes += piece;
        xmlParseChunk(parser->context, text->str + used, (int)piece, false);
        used += piece;
        if (parser->unparsed_bytes > MAX_TAG_BYTES)
            exceed_limit(parser);
    }
    g_string_truncate(text, 0);
}

static void start_parser(ScDocument *document)
{
    xmlSAXHandler handler = {.initialized = XML_SAX2_MAGIC,
                             .startElementNs = on_start,
                             .endElementNs = on_end,
                             .characters = on_text};
    xmlFreeParserCtxt(document->parser.context);
    document->parser = (Parser){.context = xmlCreatePushParserCtxt(&handler, document, NULL, 0, NULL),
                                .open_field = FIELD_NONE};
    /* No DTD reaches the parser, so NOENT only keeps "&" in an attribute from arriving as "&#38;". */
    xmlCtxtUseOptions(document->parser.context,
                      XML_PARSE_NONET | XML_PARSE_NOENT | XML_PARSE_NOERROR | XML_PARSE_NOWARNING);
}

/* Whether a start tag with this prefixed name shows that the entry before it was never closed. */
static bool interrupts_entry(const ScDocument *document, const char *name, size_t length)
{
    const Parser *parser = &document->parser;
    if (parser->entry == NULL)
        return false;
    const char *prefix = parser->entry_prefix;
    g_autofree char *own = g_strconcat(prefix ? prefix : "", prefix ? ":" : "", parser->entry, NULL);
    /* Deep inside an extension, the name may mean something else. */
    bool in_extension = parser->depth > document->vocabulary->entry_depth && parser->open_field == FIELD_NONE;
    return is_named(name, length, own) && !in_extension;
}

static void start_entry(ScDocument *document, const char *name, size_t length)
{
    flush(document);
    bool is_damaged = has_fault(&document->parser) || interrupts_entry(document, name, length);
    if (!is_damaged || document->faults == MAX_FAULTS)
        return;
    document->faults++;
    end_entry(document);
    start_parser(document);
    g_string_printf(document->repair.output, "<%s>%s", document->root, document->vocabulary->inner_opening);
}

static void start_root(ScDocument *document, const Vocabulary *vocabulary, const char *name, size_t length)
{
    flush(document);
    /* A second root counts only after the first has ended, as in files that were joined. */
    if (document->parser.context != NULL && !document->parser.complete)
        return;
    document->vocabulary = vocabulary;
    g_free(document->root);
    document->root = g_strndup(name, length);
    start_parser(document);
}

static void on_tag(const char *name, size_t length, void *data)
{
    ScDocument *document = data;
    const char *colon = memchr(name, ':', length);
    const char *local = colon != NULL ? colon + 1 : name;
    size_t local_length = length - (size_t)(local - name);
    if (document->vocabulary != NULL && is_entry(document->vocabulary, local, local_length)) {
        start_entry(document, name, length);
        return;
    }
    document->is_html |=
        document->vocabulary == NULL && length == 4 && g_ascii_strncasecmp(name, "html", 4) == 0;
    const Vocabulary *vocabulary = document->is_html ? NULL : find_vocabulary(local, local_length);
    if (vocabulary != NULL)
        start_root(document, vocabulary, name, length);
}

ScDocument *sc_document_new(ScRecordSink sink, void *data)
{
    ScDocument *document = g_new0(ScDocument, 1);
    document->sink = sink;
    document->data = data;
    document->text = g_string_new(NULL);
    document->repair = (ScRepair){.output = g_string_new(NULL), .on_tag = on_tag, .data = document};
    return document;
}

void sc_document_free(ScDocument *document)
{
    if (document == NULL)
        return;
    xmlFreeParserCtxt(document->parser.context);
    g_string_free(document->text, TRUE);
    for (Field field = 0; field < FIELD_NONE; field++)
        g_free(document->fields[field]);
    g_string_free(document->repair.output, TRUE);
    g_free(document->root);
    g_free(document);
}

bool sc_document_feed(ScDocument *document, GString *input, bool is_last)
{
    sc_repair_run(&document->repair, input, is_last);
    flush(document);
    if (is_last)
        end_entry(document);
    return !document->is_html && document->faults < MAX_FAULTS;
}

ScParseOutcome sc_document_outcome(const ScDocument *document)
{
    if (document->parser.context == NULL)
        return (ScParseOutcome){0};
    unsigned faults = document->faults + has_fault(&document->parser);
    if (faults >= MAX_FAULTS)
        return (ScParseOutcome){true, "has so many XML faults that the rest was not read"};
    if (faults > 0)
        return (ScParseOutcome){
            true, "is not well-formed XML, and the damaged entries were skipped; xmllint shows where"};
    if (!document->parser.complete)
        return (ScParseOutcome){true, "is cut off"};
    return (ScParseOutcome){true, document->lacks_loc ? "has entries with no address in a <loc>" : NULL};
}
