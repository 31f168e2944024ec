/* Rules on what a template or a script got wrong in the page's content and structured data. */
#include "checks/check.h"

static void report_leaks(const ScCheck *check, char first, const char *label)
{
    SC_EACH (const ScElement, leak, sc_facts_elements(check->facts, "leaks")) {
        if (*leak->text == first)
            sc_check_emit(check, (ScFinding){.subject = leak->text, .selector = leak->selector}, "%s: %s",
                          label, leak->text);
    }
}

static void check_raw_templates(const ScCheck *check)
{
    report_leaks(check, '{', "Raw template tag visible");
}

static void check_placeholders(const ScCheck *check)
{
    report_leaks(check, '[', "An object is shown as text");
    SC_EACH (const ScElement, leak, sc_facts_elements(check->facts, "head_leaks"))
        sc_check_emit(check, (ScFinding){.subject = leak->text, .selector = leak->selector},
                      "The title or description has a placeholder: %s", leak->text);
}

static void check_encoding(const ScCheck *check)
{
    SC_EACH (const ScElement, sample, sc_facts_elements(check->facts, "garbled"))
        sc_check_emit(check, (ScFinding){.subject = "some text", .selector = sample->selector},
                      "Text is in the wrong encoding: %s", sample->text);
    SC_EACH (const ScElement, sample, sc_facts_elements(check->facts, "unreadable"))
        sc_check_emit(
            check,
            (ScFinding){.subject = "page", .selector = sample->selector, .severity = SC_SEVERITY_ERROR},
            "The page cannot be read, since it is in the wrong encoding: %s", sample->text);
}

static void check_json_ld_syntax(const ScCheck *check)
{
    SC_EACH (const ScJsonLd, block, check->facts->json_ld) {
        if (block->error != NULL)
            sc_check_emit(
                check,
                (ScFinding){.subject = block->excerpt, .selector = block->selector, .detail = block->excerpt},
                "JSON-LD is not valid JSON: %s", block->error);
    }
}

static void check_json_ld_items(const ScCheck *check)
{
    SC_EACH (const ScJsonLd, block, check->facts->json_ld) {
        const char *missing = block->lacks_context ? "@context" : "@type";
        if (block->lacks_context || block->lacks_type)
            sc_check_emit(
                check, (ScFinding){.subject = missing, .selector = block->selector, .detail = block->excerpt},
                "JSON-LD item has no %s", missing);
    }
}

const ScRule sc_content_rules[] = {
    SC_RULE("jsonld/invalid", WARNING, "Invalid JSON-LD", "A JSON-LD block is not strict JSON.",
            "Produce the block with a JSON serializer, not a text template.", .gate = SC_GATE_ERROR,
            .reads = {"json_ld"}, .one_cause = true, .subject_is_excerpt = true,
            .page = check_json_ld_syntax),
    SC_RULE("jsonld/incomplete", INFO, "Incomplete JSON-LD",
            "A top-level item lacks @context, or both @type and @graph.",
            "Add \"@context\": \"https://schema.org\" and a @type.", .reads = {"json_ld"}, .one_cause = true,
            .page = check_json_ld_items),
    SC_RULE("content/raw-template", ERROR, "Raw template tag",
            "A raw {% ... %} tag is visible outside pre, code, kbd, samp and textarea.",
            "Correct the tag, or register it with the Markdoc, Liquid or Jinja renderer.", .reads = {"leaks"},
            .subject_is_code = true, .is_difference = true, .page = check_raw_templates),
    SC_RULE("content/placeholder", WARNING, "Placeholder shown as text",
            "[object Object] is visible outside pre, code, kbd, samp and textarea. Or the title or "
            "description has that, undefined, or a template's variable, and the page is not about it.",
            "Render one of the object's fields, or give the variable a value.", .gate = SC_GATE_ERROR,
            .reads = {"leaks", "head_leaks"}, .subject_is_code = true, .page = check_placeholders),
    SC_RULE("content/garbled", WARNING, "Text in the wrong encoding",
            "Text outside code samples was decoded with another encoding than it was written in. An error "
            "when that is a third of the page's text.",
            "Save the text as UTF-8, convert it only once, and declare that with <meta charset=\"utf-8\"> "
            "and in the Content-Type.",
            .gate = SC_GATE_ERROR, .reads = {"garbled", "unreadable"}, .one_cause = true,
            .page = check_encoding),
    {0},
};
