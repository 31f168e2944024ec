/* Property tests: whatever a page says, it reaches each format as text and changes nothing else. */
#include "model/json.h"
#include "report/escape.h"
#include "report/formats.h"
#include "report/github.h"
#include "tests/unit/report_support.h"

#include <libxml/HTMLparser.h>

G_DEFINE_AUTOPTR_CLEANUP_FUNC(xmlDoc, xmlFreeDoc)

typedef void (*Property)(const ScReport *report, const ScReport *harmless, const char *text);

static ScRun *run_that_says(const char *text)
{
    ScRun *run = empty_run();
    g_autofree char *path = g_strconcat("/", text, NULL);
    ScPage *page = add_page(run, path);
    page->title = sc_run_intern(run, text);
    g_ptr_array_add(page->linked_from, (gpointer)page->title);
    ScFinding *finding = add_finding(run, "status/error-overlay", SC_SEVERITY_ERROR, text, text);
    finding->selector = finding->source = finding->detail = page->title;
    add_finding(run, "console/error", SC_SEVERITY_WARNING, text, text);
    sc_run_add_gap(run, "%s", text);
    sc_run_add_skipped(run, text, SC_SKIP_LIMIT);
    return run;
}

static void check_property(gconstpointer data)
{
    const Property *property = data;
    g_autoptr(GRand) random = g_rand_new_with_seed(PROPERTY_SEED);
    g_autoptr(ScRun) harmless_run = run_that_says("harmless");
    g_autoptr(ScReport) harmless = sc_report_new(harmless_run, find_sample_rule);
    for (int round = 0; round < PROPERTY_ROUNDS; round++) {
        g_autofree char *text = awkward_text(random, true);
        g_autoptr(ScRun) run = run_that_says(text);
        g_autoptr(ScReport) report = sc_report_new(run, find_sample_rule);
        (*property)(report, harmless, text);
    }
}

static char *render(const ScReport *report, void (*write)(const ScReport *, FILE *))
{
    Capture capture;
    write(report, capture_start(&capture));
    return capture_finish(&capture);
}

static void append_outline(GString *outline, const xmlNode *node)
{
    for (; node != NULL; node = node->next) {
        if (node->type == XML_TEXT_NODE)
            continue;
        g_string_append_printf(outline, "%s(", node->name != NULL ? (const char *)node->name : "");
        for (const xmlAttr *at = node->type == XML_ELEMENT_NODE ? node->properties : NULL; at != NULL;
             at = at->next)
            g_string_append_printf(outline, "@%s", at->name);
        append_outline(outline, node->children);
        g_string_append_c(outline, ')');
    }
}

static void assert_same_elements(const xmlDoc *document, const xmlDoc *harmless)
{
    g_assert_nonnull(document);
    g_autoptr(GString) got = g_string_new(NULL);
    g_autoptr(GString) wanted = g_string_new(NULL);
    append_outline(got, xmlDocGetRootElement(document));
    append_outline(wanted, xmlDocGetRootElement(harmless));
    g_assert_cmpstr(got->str, ==, wanted->str);
}

static void assert_document_says(const xmlDoc *document, const char *text)
{
    xmlChar *content = xmlNodeGetContent(xmlDocGetRootElement(document));
    assert_contains((const char *)content, text);
    xmlFree(content);
}

static xmlDoc *parse_html(const char *html)
{
    return htmlReadDoc((const xmlChar *)html, NULL, "UTF-8", HTML_PARSE_NOERROR | HTML_PARSE_NOWARNING);
}

static void assert_data_says(const char *html, const char *text)
{
    const char *start = strstr(html, "{\"pages\"");
    g_autoptr(cJSON) data = cJSON_ParseWithLength(start, strcspn(start, "<"));
    const cJSON *texts = sc_json_get(data, "texts");
    g_assert_nonnull(texts);
    const cJSON *item = texts->child;
    while (item != NULL && !g_str_equal(item->valuestring, text))
        item = item->next;
    g_assert_nonnull(item);
}

static void html_property(const ScReport *report, const ScReport *harmless, const char *text)
{
    g_autofree char *html = render(report, sc_html_write);
    g_autofree char *harmless_html = render(harmless, sc_html_write);
    g_autoptr(xmlDoc) document = parse_html(html);
    g_autoptr(xmlDoc) harmless_document = parse_html(harmless_html);
    g_autofree char *lines = sc_escape_lines(text);
    g_autofree char *evidence = g_strconcat("Detail", lines, NULL);
    assert_same_elements(document, harmless_document);
    assert_document_says(document, evidence);
    assert_data_says(html, lines);
}

static void junit_property(const ScReport *report, const ScReport *harmless, const char *text)
{
    g_autofree char *xml = render(report, sc_junit_write);
    g_autofree char *harmless_xml = render(harmless, sc_junit_write);
    g_autoptr(xmlDoc) document = xmlReadDoc((const xmlChar *)xml, NULL, NULL, 0);
    g_autoptr(xmlDoc) harmless_document = xmlReadDoc((const xmlChar *)harmless_xml, NULL, NULL, 0);
    g_autofree char *line = sc_escape_line(text, SC_MAX_SHOWN_CHARS);
    assert_same_elements(document, harmless_document);
    assert_document_says(document, line);
}

static void assert_reads_back_as_words(const char *markdown, const char *text)
{
    /* An escape, an entity, or a character that is no markup where it stands. */
    g_assert_true(
        g_regex_match_simple("^(\\\\[[:punct:]]|&lt;|&(?![#\\w]*;)|(?<=[[:alnum:]])_(?=[[:alnum:]])|"
                             "[^][\\\\`*_<|~$&])*$",
                             markdown, 0, 0));
    GString *read = g_string_new(NULL);
    for (const char *at = markdown; *at != '\0'; at++) {
        bool is_entity = g_str_has_prefix(at, "&lt;");
        at += is_entity ? 3 : *at == '\\';
        g_string_append_c(read, is_entity ? '<' : *at);
    }
    g_assert_cmpstr(read->str, ==, text);
    g_string_free(read, TRUE);
}

static void assert_reads_back_as_code(const char *markdown, const char *text)
{
    g_autofree char *fence = g_strndup(markdown, strspn(markdown, "`"));
    const char *start = markdown + strlen(fence);
    const char *end = strstr(start, fence);
    g_assert_cmpstr(end, ==, fence);
    g_autofree char *inside = g_strndup(start, (size_t)(end - start));
    g_assert_cmpstr(g_strstrip(inside), ==, text);
}

static void markdown_property(const ScReport *report, const ScReport *harmless, const char *text)
{
    g_autofree char *line = sc_escape_line(text, SC_MAX_SHOWN_CHARS);
    g_autoptr(GString) words = g_string_new(NULL);
    g_autoptr(GString) code = g_string_new(NULL);
    sc_escape_markdown(words, text);
    sc_escape_markdown_code(code, text);
    assert_reads_back_as_words(words->str, line);
    assert_reads_back_as_code(code->str, line);

    g_autofree char *markdown = render(report, sc_markdown_write);
    g_autofree char *harmless_markdown = render(harmless, sc_markdown_write);
    g_assert_cmpuint(count_of(markdown, "\n"), ==, count_of(harmless_markdown, "\n"));
    assert_contains(markdown, words->str);
    assert_contains(markdown, code->str);

    g_autofree char *summary = sc_github_summary(report, SC_GITHUB_MAX_SUMMARY_BYTES);
    g_autofree char *harmless_summary = sc_github_summary(harmless, SC_GITHUB_MAX_SUMMARY_BYTES);
    g_assert_cmpuint(count_of(summary, "\n"), ==, count_of(harmless_summary, "\n"));
    assert_contains(summary, words->str);
}

static void terminal_property(const ScReport *report, const ScReport *harmless, const char *text)
{
    const ScTerminal terminal = {.width = 200};
    g_autofree char *screen = sc_terminal_summary(report, &terminal, (char *[]){NULL});
    g_autofree char *harmless_screen = sc_terminal_summary(harmless, &terminal, (char *[]){NULL});
    g_autofree char *line = sc_escape_line(text, SC_MAX_SHOWN_CHARS);
    g_assert_true(g_utf8_validate(screen, -1, NULL));
    g_assert_cmpuint(count_of(screen, "\n"), ==, count_of(harmless_screen, "\n"));
    g_assert_false(g_regex_match_simple("[^\\P{Cc}\\n]|\\x{202E}|##\\[|^ *::", screen, G_REGEX_MULTILINE, 0));
    assert_contains(screen, line);
}

static void test_only_controls_and_excess_are_lost(void)
{
    g_autofree char *kept = sc_escape_lines("<é> & \"日本\"\n\033[1m\xEF\xBF\xBF");
    g_assert_cmpstr(kept, ==, "<é> & \"日本\"\n [1m\xEF\xBF\xBD");
    g_autofree char *huge = g_strnfill(1000000, 'x');
    g_autofree char *clipped = sc_escape_lines(huge);
    g_assert_cmpint(g_utf8_strlen(clipped, -1), ==, SC_MAX_SHOWN_CHARS);
}

static void test_markdown_links_only_plain_urls(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    sc_escape_markdown(text, "https://a.example/b_c?d&e https://a.example/~b www.a.example/[b]");
    g_assert_cmpstr(text->str, ==,
                    "https://a.example/b_c?d&e https\\://a.example/\\~b www\\.a.example/\\[b\\]");
}

static void test_markdown_template_escapes_only_its_values(void)
{
    g_autoptr(GString) text = g_string_new(NULL);
    sc_markdown_printf(text, "- **%s** `%s` `x` %u", "*a*", "`b`", 3);
    g_assert_cmpstr(text->str, ==, "- **\\*a\\*** `` `b` `` `x` 3");
}

int main(int argc, char **argv)
{
    static const Property properties[] = {html_property, junit_property, markdown_property,
                                          terminal_property};
    g_test_init(&argc, &argv, NULL);
    g_test_add_data_func("/escape/html-keeps-text-as-text", &properties[0], check_property);
    g_test_add_data_func("/escape/junit-keeps-text-as-text", &properties[1], check_property);
    g_test_add_data_func("/escape/markdown-keeps-text-as-text", &properties[2], check_property);
    g_test_add_data_func("/escape/terminal-keeps-text-as-text", &properties[3], check_property);
    g_test_add_func("/escape/only-controls-and-excess-are-lost", test_only_controls_and_excess_are_lost);
    g_test_add_func("/escape/markdown-links-only-plain-urls", test_markdown_links_only_plain_urls);
    g_test_add_func("/escape/markdown-template", test_markdown_template_escapes_only_its_values);
    return g_test_run();
}
