/* Recognises a page that has status 200, but shows only an error message. */
#include "checks/condition.h"

#include "model/text.h"
#include "model/words.h"

#include <string.h>

#define MAX_MESSAGE_CHARS 300
#define MAX_MESSAGE_LINES 6
#define MAX_CONTROLS 4
#define MAX_DEFAULT_PAGE_CHARS 5000

/* One of the first three lines is this and no more. */
#define MESSAGE \
    "\\A(.*\\n){0,2}\\W*((<apology>|error|http( error| status)?|5\\d\\d)\\W+)*" \
    "(<errorMessage>|cannot get /\\S*)(\\W+(5\\d\\d|<tryAgain>))?[ .!)。]*(\\n|\\z)"
#define LEFT_BY_A_PROGRAM \
    "\\A(undefined|null|NaN|\\[object \\w+\\]|(error )?50[0234]( error)?)\\z|" \
    "\\A(fatal|parse) error: .* on line \\d+|\\Atraceback \\(most recent call last\\)"

/* A status and one line, in either order. The line has an error's word, or is in a script whose words cannot
 * be told apart. One that starts with a unit or a counter makes the number a quantity. */
#define STATUS "(http |error )?50[0234]"
#define STATUS_LINE \
    "(?!<counted>)(?=.*([\\p{Han}\\p{Hiragana}\\p{Katakana}\\p{Hangul}\\p{Thai}\\p{Lao}\\p{Khmer}\\p{" \
    "Myanmar}]" \
    "|<error>|<*server>))[^\\d\\n]{2,80}"
#define STATUS_VIEW "\\A(" STATUS "[\\s:|–—-]++" STATUS_LINE "|" STATUS_LINE "\\n" STATUS ")\\z"

/* The first or second line. It counts only if it was drawn after a request, whatever that one's status. */
#define COMPLAINT \
    "\\A(.{0,40}\\n)?\\W*(<couldNotLoad>|(type|syntax|reference|axios|network)?error: |unexpected token |" \
    "network error\\W*(\\n|\\z)|request failed with status)"

static bool is_complaint(const ScFacts *facts)
{
    return facts->view.answers != NULL && facts->view.controls <= MAX_CONTROLS && !facts->asks_password &&
           sc_words_match(facts->view.lines, COMPLAINT);
}

static bool is_message_sized(const ScFacts *facts)
{
    const char *text = facts->view.lines;
    return text != NULL && *text != '\0' && g_utf8_strlen(text, -1) <= MAX_MESSAGE_CHARS &&
           sc_text_line_at(text, text + strlen(text)) <= MAX_MESSAGE_LINES &&
           facts->view.controls <= MAX_CONTROLS && !facts->asks_password;
}

const ScResource *sc_error_view_cause(const ScFacts *facts)
{
    const ScResource *failed = NULL;
    SC_EACH (const ScResource, resource, facts->resources) {
        bool is_needed = resource->kind == SC_RESOURCE_FETCH || resource->kind == SC_RESOURCE_SCRIPT;
        bool has_failed =
            !resource->noise && (resource->status >= 400 || resource->failure != SC_FAILURE_NONE);
        if (is_needed && has_failed && (failed == NULL || sc_text_equal(resource->url, facts->view.answers)))
            failed = resource;
    }
    if (failed == NULL || !(is_message_sized(facts) || is_complaint(facts)))
        return NULL;
    /* Another answer may have come between the failure and the drawing. */
    bool is_answer = sc_text_equal(failed->url, facts->view.answers) ||
                     (facts->view.answers != NULL && sc_words_match(facts->view.lines, "<error>"));
    return is_answer || sc_error_view_is_worded(facts) ? failed : NULL;
}

bool sc_error_view_is_worded(const ScFacts *facts)
{
    bool is_known = is_message_sized(facts) && facts->view.fields <= 1 &&
                    sc_words_match(facts->view.lines, MESSAGE "|" LEFT_BY_A_PROGRAM "|" STATUS_VIEW);
    /* A site's own sample of its error page, or an entry about the error, is at such an address. */
    return (is_known || is_complaint(facts)) &&
           !sc_text_matches(sc_url_local(facts->url), "(?<![a-z0-9])(50[0-9x]|errors?)(\\.html?|/)?$");
}

bool sc_error_view_is_default_page(const ScFacts *facts)
{
    static const struct {
        const char *title;
        const char *text;
    } pages[] = {
        {"Welcome to nginx", "If you see this page"},
        {"Welcome to OpenResty", "If you see this page"},
        {"Apache2 ", "This is the default welcome page"},
        {"Test Page for the ", "This page is used to test"},
        {"HTTP Server Test Page", "This page is used to test"},
        {"Apache HTTP Server Test Page", "This page is used to test"},
        {"Apache Tomcat", "successfully installed Tomcat"},
        {"Caddy works!", "Your web server is working"},
        {"Welcome page", "The owner of this web site has not put up any web pages yet"},
        {"IIS Windows", ""},
    };
    if (facts->text_length > MAX_DEFAULT_PAGE_CHARS)
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(pages) && facts->title != NULL; i++) {
        if (g_str_has_prefix(facts->title, pages[i].title) &&
            (*pages[i].text != '\0' ? strstr(facts->text, pages[i].text) != NULL : facts->text_length == 0))
            return true;
    }
    return g_str_equal(facts->text, "It works!") &&
           (facts->title == NULL || g_str_has_prefix(facts->title, "It works! Apache"));
}
