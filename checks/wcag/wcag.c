/* The a11y pass: a rule for each of axe-core's rules for WCAG 2.2 A and AA that can find a violation. */
#include "checks/check.h"
#include "model/counts.h"
#include "model/pairing/generated.h"

#include <string.h>

#define CATEGORY "wcag/"

/* Like elements with the same fault, such as the price on every card, are one cause. */
static char *cause_of(const ScViolation *violation)
{
    GString *cause = g_string_new(violation->tag);
    g_auto(GStrv) classes = g_strsplit(violation->classes != NULL ? violation->classes : "", " ", -1);
    for (char **class = classes; *class != NULL && cause->len == strlen(violation->tag); class ++) {
        g_autofree char *name = sc_stable_class(*class);
        if (*name != '\0')
            g_string_append_printf(cause, ".%s", g_strdelimit(name, " ", '-'));
    }
    if (violation->fault != NULL)
        g_string_append_printf(cause, ", %s", violation->fault);
    return g_string_free(cause, FALSE);
}

/* Without classes or a position, which change from build to build. `seen` counts those that read alike. */
static char *subject_of(const ScViolation *violation, GHashTable *seen)
{
    g_autofree char *subject = violation->name != NULL
                                   ? g_strdup_printf("%s \"%s\"", violation->tag, violation->name)
                                   : g_strdup(violation->tag);
    int number = sc_counts_add(seen, subject, 1);
    return number > 1 ? g_strdup_printf("%s (%d)", subject, number) : g_steal_pointer(&subject);
}

static void report_violations(const ScCheck *check)
{
    g_autoptr(GHashTable) seen = sc_counts_new();
    SC_EACH (const ScViolation, violation, check->facts->violations) {
        if (violation->is_basic || !g_str_equal(violation->rule, check->rule->id + strlen(CATEGORY)))
            continue;
        g_autofree char *subject = subject_of(violation, seen);
        g_autofree char *cause = cause_of(violation);
        g_autoptr(GString) message = g_string_new(NULL);
        g_string_printf(message, "%s: %s", check->rule->title, subject);
        if (violation->fault != NULL)
            g_string_append_printf(message, ", %s", violation->fault);
        if (violation->measure != NULL)
            g_string_append_printf(message, " (%s)", violation->measure);
        sc_check_emit(check,
                      (ScFinding){.subject = subject,
                                  .cause = cause,
                                  .selector = violation->selector,
                                  .detail = check->rule->meaning},
                      "%s", message->str);
    }
}

/* A rule blocks in `gate` if axe-core calls its impact serious or critical. */
#define WCAG(id_, gate_, criteria, title_, fix_) \
    SC_RULE(CATEGORY id_, WARNING, title_, "Fails WCAG " criteria ", by axe-core's rule " id_ ".", fix_, \
            .pass = SC_PASS_A11Y, .gate = SC_GATE_##gate_, .reads = {SC_VIOLATIONS}, \
            .page = report_violations, .detail_label = "Criterion")

const ScRule sc_wcag_rules[] = {
    WCAG("area-alt", ERROR, "2.4.4, 4.1.2", "Image map area without a name",
         "Give each area an alt that says where it leads."),
    WCAG("aria-allowed-attr", ERROR, "4.1.2", "ARIA attribute that the role does not have",
         "Remove the attribute, or give the element a role that has it."),
    WCAG("aria-command-name", ERROR, "4.1.2", "ARIA button, link or menu item without a name",
         "Give it text or an aria-label."),
    WCAG("aria-conditional-attr", ERROR, "4.1.2", "ARIA attribute that does not apply here",
         "Remove it. A native checkbox needs no aria-checked."),
    WCAG("aria-deprecated-role", AS_CHECK, "4.1.2", "Deprecated ARIA role",
         "Use the role that replaced it, or none."),
    WCAG("aria-hidden-body", ERROR, "1.3.1, 4.1.2", "Whole page hidden from screen readers",
         "Remove aria-hidden from the body."),
    WCAG("aria-hidden-focus", ERROR, "4.1.2", "Focusable content inside aria-hidden",
         "Make it inert, or do not hide it from screen readers."),
    WCAG("aria-input-field-name", ERROR, "4.1.2", "ARIA field without a name",
         "Give it an aria-label, or point aria-labelledby at its label."),
    WCAG("aria-meter-name", ERROR, "1.1.1", "Meter without a name", "Say what it measures in aria-label."),
    WCAG("aria-progressbar-name", ERROR, "1.1.1", "Progress bar without a name",
         "Say what is in progress in aria-label."),
    WCAG("aria-prohibited-attr", ERROR, "4.1.2", "ARIA attribute that the role forbids",
         "Give the element a role that can be named, or remove the attribute."),
    WCAG("aria-required-attr", ERROR, "4.1.2", "Role without an attribute that it needs",
         "Add the attribute, or use the native element."),
    WCAG("aria-required-children", ERROR, "1.3.1", "Role without the children that it needs",
         "Give it only children of the roles that it may hold."),
    WCAG("aria-required-parent", ERROR, "1.3.1", "Role outside the parent that it needs",
         "Put it inside an element with that role."),
    WCAG("aria-roles", ERROR, "4.1.2", "Unknown ARIA role", "Correct its spelling, or remove it."),
    WCAG("aria-tab-name", ERROR, "4.1.2", "Tab without a name", "Give it text or an aria-label."),
    WCAG("aria-toggle-field-name", ERROR, "4.1.2", "ARIA checkbox, radio or switch without a name",
         "Give it text or an aria-label."),
    WCAG("aria-tooltip-name", ERROR, "4.1.2", "Tooltip without text", "Give it text, or remove the role."),
    WCAG("aria-valid-attr", ERROR, "4.1.2", "Unknown ARIA attribute", "Correct its spelling."),
    WCAG("aria-valid-attr-value", ERROR, "4.1.2", "Invalid value of an ARIA attribute",
         "Use a value that it allows, or an id that exists."),
    WCAG("autocomplete-valid", ERROR, "1.3.5", "Invalid autocomplete value",
         "Use one of HTML's autofill names, such as email."),
    WCAG("avoid-inline-spacing", ERROR, "1.4.12", "Text spacing that cannot be changed",
         "Remove !important from the inline line-height, letter-spacing or word-spacing."),
    WCAG("blink", ERROR, "2.2.2", "Blinking text", "Remove the blink element."),
    WCAG("button-name", ERROR, "4.1.2", "Button without a name", "Give it text or an aria-label."),
    WCAG("color-contrast", ERROR, "1.4.3", "Text with too little contrast",
         "Change a colour to reach 4.5:1, or 3:1 for large text."),
    WCAG("definition-list", ERROR, "1.3.1", "Malformed definition list",
         "Put only groups of dt and dd in a dl."),
    WCAG("dlitem", ERROR, "1.3.1", "Term or definition outside a list", "Wrap dt and dd in a dl."),
    WCAG("document-title", ERROR, "2.4.2", "Page without a title", "Give the page a title."),
    WCAG("frame-title", ERROR, "4.1.2", "Frame without a name", "Say what it holds in its title attribute."),
    WCAG("html-lang-valid", ERROR, "3.1.1", "Invalid page language",
         "Use a language tag such as en or pt-BR."),
    WCAG("html-xml-lang-mismatch", AS_CHECK, "3.1.1", "lang and xml:lang disagree",
         "Name the same language in both."),
    WCAG("image-alt", ERROR, "1.1.1", "Image without a text alternative",
         "Describe it in alt, or leave alt empty if it is decoration."),
    WCAG("input-button-name", ERROR, "4.1.2", "Input button without a name",
         "Give it a value or an aria-label."),
    WCAG("input-image-alt", ERROR, "1.1.1, 4.1.2", "Image button without a name", "Say what it does in alt."),
    WCAG("label", ERROR, "4.1.2", "Field without a label", "Give it a label element or an aria-label."),
    WCAG("label-content-name-mismatch", ERROR, "2.5.3", "Name that lacks the visible text",
         "Make the aria-label contain the words that are shown."),
    WCAG("link-in-text-block", ERROR, "1.4.1", "Link told from its text by colour alone",
         "Underline it, or give it 3:1 contrast with the text around it."),
    WCAG("link-name", ERROR, "2.4.4, 4.1.2", "Link without a name", "Give it text, or its image an alt."),
    WCAG("list", ERROR, "1.3.1", "List with children that are no items",
         "Put only li elements directly in a ul or ol."),
    WCAG("listitem", ERROR, "1.3.1", "List item outside a list", "Wrap it in a ul or ol."),
    WCAG("marquee", ERROR, "2.2.2", "Scrolling text", "Remove the marquee element."),
    WCAG("meta-refresh", ERROR, "2.2.1", "Timed refresh", "Redirect at once, or let the visitor choose."),
    WCAG("meta-viewport", AS_CHECK, "1.4.4", "Zooming is turned off",
         "Remove user-scalable=no and maximum-scale from the viewport tag."),
    WCAG("nested-interactive", ERROR, "4.1.2", "Control inside another control", "Put them side by side."),
    WCAG("object-alt", ERROR, "1.1.1", "Object without a text alternative", "Give it an aria-label."),
    WCAG("role-img-alt", ERROR, "1.1.1", "Element with role img and no name", "Describe it in aria-label."),
    WCAG("scrollable-region-focusable", ERROR, "2.1.1", "Scrolling box that the keyboard cannot reach",
         "Give it a tabindex of 0."),
    WCAG("select-name", ERROR, "4.1.2", "Select without a label",
         "Give it a label element or an aria-label."),
    WCAG("summary-name", ERROR, "4.1.2", "Summary without a name", "Give it text."),
    WCAG("svg-img-alt", ERROR, "1.1.1", "SVG image without a name",
         "Give it a title element or an aria-label."),
    WCAG("target-size", ERROR, "2.5.8", "Control too small to hit",
         "Make it 24 by 24 pixels, or leave that much room around it."),
    WCAG("td-headers-attr", ERROR, "1.3.1", "Cell that names headers outside its table",
         "List only the ids of this table's header cells."),
    WCAG("valid-lang", ERROR, "3.1.2", "Invalid language on an element",
         "Use a language tag such as en or pt-BR."),
    {0},
};
