/* Tells a leftover that stands for a value from one that an author wrote about, with no earlier text to go
 * by. */

#include "checks/compare/wording.h"
#include "model/text.h"
#include "model/words.h"

#include <string.h>

#define MAX_SUSPECTS 200
/* More words beside a leftover are a sentence. */
#define MAX_LABEL_WORDS 4

/* In these patterns, MARK stands where the leftover is. */
#define MARK "\x01"
#define QUOTED "[\"'`“‘„«「] ?" MARK " ?[\"'`”’“»」]"
#define MEASURED "\\p{Sc} ?" MARK "|" MARK " ?(\\p{Sc}|%|°|<unit>)"
/* After a label, or as a count: "Tax: NaN", "You have NaN items". */
#define IN_A_VALUES_PLACE \
    "[:：] ?" MARK "($|[.,;)]| [|·•–—-])|\\b(have|has|only|in|within|of|for) " MARK " [a-z]{2,}s\\b|" \
    "<greeting>,? " MARK
#define PLAIN_ENGLISH \
    "\\b(is|are|was|were|be|been|remains?|left|still|an|the) undefined\\b|\\bundefined " \
    "(behaviou?r|terms?)\\b"

#define ABOUT_VALUES "<aboutValues>|\\b(?-i:NaN|undefined) (means|stands|values?)\\b"
/* A variable's name, as against a formula or a set. A path's parameter, as in /users/{id}, is meant. */
#define UNFILLED "^(\\{\\{-? ?[a-z_$.][\\w$.]+.*\\}\\}|[$#%]?\\{[a-z_][\\w.]{2,}\\}|<%.*%>)$"
#define IN_A_NOTATION "[\\w/\\\\^_=}-]" MARK "|" MARK "[/$]"

/* What the page is about, as far as it excuses leftovers. */
typedef struct {
    bool values;
    bool templates;
} Topics;

static Topics topics_of(const ScFacts *facts)
{
    g_autoptr(GHashTable) without_code = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    SC_EACH (const ScElement, text, sc_facts_elements(facts, "wording"))
        g_hash_table_add(without_code, sc_heading_key(text->text));
    g_autoptr(GString) all = g_string_new(NULL);
    g_autoptr(GString) code = g_string_new(NULL);
    Topics topics = {.values = sc_text_matches(facts->url->path, "[-_/](nan|undefined)\\b")};
    SC_EACH (const ScBlock, block, facts->outline.blocks) {
        g_autofree char *key = sc_heading_key(block->text);
        g_string_append_printf(all, "%s\n", block->text);
        if (!g_hash_table_contains(without_code, key))
            g_string_append_printf(code, "%s\n", block->text);
        topics.values |= block->kind == SC_BLOCK_CODE;
    }
    topics.values |=
        sc_words_match(all->str, ABOUT_VALUES) || sc_text_matches(code->str, "\\b(NaN|undefined)\\b");
    topics.templates =
        sc_words_match(all->str, "<aboutTemplates>") || sc_text_matches(code->str, "\\{\\{|[$#]\\{|<%");
    return topics;
}

static bool is_stray(const char *text, const ScLeftover *leftover, unsigned other_words, Topics topics)
{
    g_autofree char *token = g_strndup(text + leftover->start, leftover->end - leftover->start);
    g_autofree char *marked =
        g_strdup_printf("%.*s" MARK "%s", (int)leftover->start, text, text + leftover->end);
    if (leftover->kind != SC_LEFTOVER_VALUE || sc_text_matches(marked, QUOTED))
        return false;
    if (strpbrk(token, "{%") != NULL) {
        bool is_common_in_manuals = token[0] == '{' && token[1] != '{';
        return sc_text_matches(token, UNFILLED) && !sc_text_matches(marked, IN_A_NOTATION) &&
               !topics.templates && !(is_common_in_manuals && topics.values);
    }
    if (sc_words_match(marked, MEASURED) && (!topics.values || other_words <= MAX_LABEL_WORDS))
        return true;
    if (topics.values || sc_text_matches(text, PLAIN_ENGLISH))
        return false;
    return sc_words_match(marked, IN_A_VALUES_PLACE) ||
           (other_words <= MAX_LABEL_WORDS && !g_str_has_suffix(text, "?"));
}

static bool has_stray(const char *text, const GArray *leftovers, Topics topics)
{
    unsigned other_words = sc_leftovers_context(text, leftovers);
    SC_EACH (const ScLeftover, leftover, leftovers) {
        if (is_stray(text, leftover, other_words, topics))
            return true;
    }
    return false;
}

GArray *sc_stray_values_find(const ScFacts *facts)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(ScElement));
    Topics topics = {0};
    unsigned suspects = 0;
    SC_EACH (const ScElement, element, sc_facts_elements(facts, "wording")) {
        g_autoptr(GArray) leftovers = sc_leftovers_find(element->text);
        /* The head's are content/placeholder, and a field's hint may show what to type. */
        if (!sc_leftovers_have_value(leftovers) ||
            sc_text_matches(element->selector, "(^| )(head >|(input|textarea)\\S*$)"))
            continue;
        if (suspects == 0)
            topics = topics_of(facts);
        if (has_stray(element->text, leftovers, topics))
            g_array_append_vals(found, element, 1);
        if (++suspects == MAX_SUSPECTS)
            break;
    }
    return found;
}
