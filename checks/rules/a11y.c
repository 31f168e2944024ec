/* Rules on the basics of accessibility. */
#include "checks/check.h"

static void check_alt(const ScCheck *check)
{
    SC_EACH (const ScImage, image, check->facts->images) {
        if (image->needs_alt)
            sc_check_emit(
                check,
                (ScFinding){.subject = *image->url != '\0' ? image->url : "img", .selector = image->selector},
                "Image has no alt attribute");
    }
}

static void check_lang(const ScCheck *check)
{
    if (check->facts->lang == NULL)
        sc_check_emit(check, (ScFinding){.subject = "lang", .selector = "html"},
                      "Missing lang attribute on <html>");
}

static void check_names(const ScCheck *check)
{
    SC_EACH (const ScElement, control, sc_facts_elements(check->facts, "unnamed"))
        sc_check_emit(check, (ScFinding){.subject = control->text, .selector = control->selector},
                      "Link or button has no accessible name: %s", control->text);
}

static void check_labels(const ScCheck *check)
{
    SC_EACH (const ScElement, field, sc_facts_elements(check->facts, "unlabelled"))
        sc_check_emit(check, (ScFinding){.subject = field->text, .selector = field->selector},
                      "Field has no label: %s", field->text);
}

const ScRule sc_a11y_rules[] = {
    SC_RULE("a11y/alt-missing", WARNING, "Image without alt",
            "An img has no alt attribute, and no role, label or aria-hidden that excuses it.",
            "Describe the image in alt, or write alt=\"\" if it is decoration.",
            .gate = SC_GATE_ERROR_IF_PAIRED, .reads = {"images"}, .page = check_alt),
    SC_RULE("a11y/lang-missing", WARNING, "No page language", "The html element has no lang attribute.",
            "Name the page's language, as in <html lang=\"en\">.", .gate = SC_GATE_ERROR_IF_PAIRED,
            .page = check_lang),
    SC_RULE("a11y/name-missing", WARNING, "Link or button without a name",
            "A visible link or button has no accessible name, and no missing alt explains that.",
            "Give it text, or an aria-label if it shows only an icon.", .gate = SC_GATE_ERROR_IF_PAIRED,
            .reads = {"unnamed"}, .page = check_names),
    SC_RULE("a11y/label-missing", WARNING, "Field without a label",
            "A visible form field has no label, aria-label, title or placeholder.",
            "Give it a <label>, or an aria-label.", .gate = SC_GATE_ERROR_IF_PAIRED, .reads = {"unlabelled"},
            .page = check_labels),
    {0},
};
