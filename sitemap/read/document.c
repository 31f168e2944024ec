#include "sitemap/read/document.h"

#include "sitemap/read/elements.h"
#include "sitemap/read/repair.h"

#include <string.h>

struct ScDocument {
    ScRecordSink sink;
    void *data;
    ScRepair repair;
    const ScVocabulary *vocabulary; /* NULL until the root is found; what precedes that is dropped. */
    ScElements *elements;
    char *root; /* Its name as written, which its end tag will repeat. */
    unsigned faults;
    bool is_html;
    bool lacks_loc;
};

static void flush(ScDocument *document)
{
    GString *text = document->repair.output;
    if (document->elements != NULL) {
        sc_elements_feed(document->elements, text->str, text->len);
        document->lacks_loc |= sc_elements_lack_loc(document->elements);
    }
    g_string_truncate(text, 0);
}

static void start_parser(ScDocument *document)
{
    sc_elements_free(document->elements);
    document->elements = sc_elements_new(document->vocabulary, document->sink, document->data);
}

static void start_entry(ScDocument *document, const char *name, size_t length)
{
    flush(document);
    ScElements *elements = document->elements;
    if (!sc_elements_has_fault(elements) && !sc_elements_is_interrupted_by(elements, name, length))
        return;
    if (document->faults == SC_MAX_DOCUMENT_FAULTS)
        return;
    document->faults++;
    sc_elements_finish(elements);
    start_parser(document);
    g_string_printf(document->repair.output, "<%s>%s", document->root, document->vocabulary->inner_opening);
}

static void start_root(ScDocument *document, const ScVocabulary *vocabulary, const char *name, size_t length)
{
    flush(document);
    /* A second root counts only after the first has ended, as in files that were joined. */
    if (document->elements != NULL && !sc_elements_is_complete(document->elements))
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
    if (document->vocabulary != NULL && sc_vocabulary_has_entry(document->vocabulary, local, local_length)) {
        start_entry(document, name, length);
        return;
    }
    document->is_html |=
        document->vocabulary == NULL && length == 4 && g_ascii_strncasecmp(name, "html", 4) == 0;
    const ScVocabulary *vocabulary = document->is_html ? NULL : sc_vocabulary_find(local, local_length);
    if (vocabulary != NULL)
        start_root(document, vocabulary, name, length);
}

ScDocument *sc_document_new(ScRecordSink sink, void *data)
{
    ScDocument *document = g_new0(ScDocument, 1);
    document->sink = sink;
    document->data = data;
    document->repair = (ScRepair){.output = g_string_new(NULL), .on_tag = on_tag, .data = document};
    return document;
}

void sc_document_free(ScDocument *document)
{
    if (document == NULL)
        return;
    sc_elements_free(document->elements);
    g_string_free(document->repair.output, TRUE);
    g_free(document->root);
    g_free(document);
}

bool sc_document_feed(ScDocument *document, GString *input, bool is_last)
{
    sc_repair_run(&document->repair, input, is_last);
    flush(document);
    if (is_last && document->elements != NULL)
        sc_elements_finish(document->elements);
    return !document->is_html && document->faults < SC_MAX_DOCUMENT_FAULTS;
}

ScDocumentState sc_document_state(const ScDocument *document)
{
    const ScElements *elements = document->elements;
    if (elements == NULL)
        return (ScDocumentState){0};
    bool has_fault = sc_elements_has_fault(elements);
    return (ScDocumentState){.has_root = true,
                             .is_cut = !has_fault && !sc_elements_is_complete(elements),
                             .lacks_loc = document->lacks_loc,
                             .faults = document->faults + has_fault};
}
