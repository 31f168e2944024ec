#include "browser/traffic/acting.h"

#include "model/each.h"
#include "model/identity.h"
#include "model/text.h"
#include "model/words.h"

#include <string.h>

#define RISKY "<destroy>|<pay>|<signOut>|<disconnect>"
#define ACTS RISKY "|<change>"
#define PROGRAM_EXTENSION "\\.(php|as[hp]x?|jsp|do|action|cgi|pl|cfm|json|html?)$"
/* Their values are what a visitor looks for, whatever the words. */
#define SEARCH_PARAMETER \
    "^(q|s|query|search|term|keywords?|highlight|tags?|labels?|category|topic|filter|sort|order|tab|ref|" \
    "source|from|next|return.*|redirect.*|utm_.*)=|" KIND_PARAMETER
#define KIND_PARAMETER "^(type|view|state|status)="
#define RECORD_PARAMETER \
    "=" SC_ID_SEGMENT "$|^([^=]*(id|key|name|slug|sku|token)|item|file|path|user|email)=."
/* The number that follows one of these is a version. */
#define VERSIONED "^(docs?|documentation|manual|reference|api|v|versions?|releases?|[a-z]{2})$"
/* Below one of these, /files/delete is a manual's page. */
#define MANUAL "^(docs?|documentation|manual|ref(erence)?|api|cli|guides?|help|commands|functions|methods)$"
#define PAGE_OR_YEAR "/(p|pages?|(19|20)\\d\\d)/"
#define DATED_ARTICLE "/(19|20)\\d\\d/[01]\\d(/\\d\\d)?/[^/?]+-[^/?]+/?$"
/* Verbs of destroying that only addresses have. In a text, "del" is Spanish. */
#define SHORT_DESTROY "^=?(del|rm|(delete|remove)(?!d)[a-z]{4,})$"
/* Sites keep these with the account, so choosing one would change every page that follows. */
#define SETTING "[?&](lang|language|locale|theme)="

/* Three words, which are also those of a title such as "Remove all stains". */
#define DESTROY_ALL "^(?=\\S+ \\S+ \\S+$)(<destroy> <all> |<all> .*<destroy>$)"
#define MAX_COMMAND_WORDS 5
#define MAX_UNSPACED_COMMAND_CHARS 12

/* Where in a text the word must stand. */
typedef enum {
    WORD_ANYWHERE,
    WORD_FIRST,   /* Or last, in a language that puts its verbs there. */
    WORD_COMMAND, /* Likewise, in a short command: "Close my account", but not "Add dark mode". */
    WORD_NAME,    /* With at most one other word: "deleteNote", "note_delete". */
    WORD_ALONE,
} Place;

/* Its words with one space between them. deleteItem and sign-out are two. */
static char *words_of(const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    GString *words = g_string_new(NULL);
    gunichar last = ' ';
    for (const char *at = valid; *at != '\0'; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (!g_unichar_isalpha(letter) && !g_unichar_ismark(letter) && !g_str_has_prefix(at, "🗑"))
            letter = ' ';
        if (g_unichar_isupper(letter) && g_unichar_islower(last))
            g_string_append_c(words, ' ');
        if (letter != ' ' || last != ' ')
            g_string_append_unichar(words, letter);
        last = letter;
    }
    return g_strchomp(g_string_free(words, FALSE));
}

static unsigned count_spaces(const char *start, const char *end)
{
    unsigned count = 0;
    for (const char *at = start; at < end; at++)
        count += *at == ' ';
    return count;
}

static bool stands(const char *words, const GMatchInfo *match, Place place)
{
    int start = 0;
    int end = 0;
    g_match_info_fetch_pos(match, 0, &start, &end);
    /* Scripts without capitals may join a verb to its neighbours, so their words cannot be counted. */
    gunichar first = g_utf8_get_char(words + start);
    if (place == WORD_ANYWHERE || !(g_unichar_isupper(first) || g_unichar_islower(first)))
        return place == WORD_ANYWHERE || g_utf8_strlen(words, -1) <= MAX_UNSPACED_COMMAND_CHARS;

    unsigned before = count_spaces(words, words + start);
    unsigned after = count_spaces(words + end, words + strlen(words));
    if (place == WORD_ALONE)
        return before + after == 0;
    if (place == WORD_NAME)
        return before + after <= 1 || sc_words_match(words, DESTROY_ALL);
    if (place == WORD_COMMAND && before + after >= MAX_COMMAND_WORDS)
        return false;
    bool is_english = g_match_info_get_match_count(match) > 1;
    if (!is_english)
        return before == 0 || after == 0 || (before == 1 && place == WORD_COMMAND);
    return before == 0 &&
           (place == WORD_FIRST || after <= 1 || sc_words_match(words + end, "^ <afterCommand>"));
}

/* Whether `text` has a word of `meanings`, such as "<create>|<edit>". Numbers and signs do not count. */
static bool has_verb(const char *text, const char *meanings, Place place)
{
    g_autofree char *words = words_of(text != NULL ? text : "");
    /* One at a time, or "cancel my order" would hide "cancel". */
    g_auto(GStrv) each = g_strsplit(meanings, "|", -1);
    for (char **meaning = each; *meaning != NULL && *words != '\0'; meaning++) {
        g_autoptr(GMatchInfo) match = NULL;
        for (g_regex_match(sc_words_regex(*meaning), words, 0, &match); g_match_info_matches(match);
             g_match_info_next(match, NULL)) {
            if (stands(words, match, place))
                return true;
        }
    }
    return false;
}

/* The parts of an address and of its hash route, decoded, with SC_ID_SEGMENT for each record's id. */
typedef struct {
    GPtrArray *segments;
    GPtrArray *parameters; /* name=value */
} Address;

static void address_clear(Address *address)
{
    g_ptr_array_unref(address->segments);
    g_ptr_array_unref(address->parameters);
}

G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(Address, address_clear)

static void add_parts(GPtrArray *parts, const char *text, const char *separators)
{
    g_auto(GStrv) written = g_strsplit_set(text, separators, -1);
    for (char **part = written; *part != NULL; part++) {
        if (**part != '\0')
            g_ptr_array_add(parts, sc_url_decode(*part));
    }
}

static Address address_of(const ScUrl *url)
{
    Address address = {g_ptr_array_new_with_free_func(g_free), g_ptr_array_new_with_free_func(g_free)};
    g_autofree char *pattern = sc_url_pattern(url, true);
    g_auto(GStrv) halves = g_strsplit(pattern, "#", -1);
    for (char **half = halves; *half != NULL; half++) {
        char *query = strchr(*half, '?');
        if (query != NULL) {
            *query = '\0';
            add_parts(address.parameters, query + 1, "&;");
        }
        add_parts(address.segments, *half, "/!");
    }
    return address;
}

static bool is_id(const char *part)
{
    return g_str_has_prefix(part, SC_ID_SEGMENT);
}

static bool part_says(const char *part, const char *meanings, Place place)
{
    g_autofree char *name = sc_text_replace(part, SC_ID_SEGMENT, "");
    char *dot = strrchr(name, '.');
    if (dot != NULL && sc_text_matches(dot, PROGRAM_EXTENSION))
        *dot = '\0';
    else if (dot != NULL && sc_text_matches(dot, "^\\.[a-z0-9]{1,5}$"))
        return false; /* A file, such as delete.svg. */
    return has_verb(name, meanings, place) ||
           (strstr(meanings, "<destroy>") != NULL && sc_text_matches(name, SHORT_DESTROY));
}

static bool parameter_says(const char *parameter, const char *meanings, bool by_value)
{
    size_t length = strcspn(parameter, "=");
    g_autofree char *part = by_value ? g_strdup(parameter + length) : g_strndup(parameter, length);
    return (part_says(part, meanings, WORD_NAME) || part_says(part, meanings, WORD_COMMAND)) &&
           !sc_text_matches(parameter, SEARCH_PARAMETER);
}

/* In a parameter, or in one of the last `depth` segments. */
static bool says(const Address *address, const char *meanings, guint depth)
{
    for (guint i = address->segments->len - MIN(depth, address->segments->len); i < address->segments->len;
         i++) {
        const char *segment = address->segments->pdata[i];
        if (part_says(segment, meanings, WORD_NAME) || part_says(segment, meanings, WORD_COMMAND))
            return true;
    }
    SC_EACH_POINTER (const char, parameter, address->parameters) {
        if (parameter_says(parameter, meanings, false) || parameter_says(parameter, meanings, true))
            return true;
    }
    return false;
}

/* As in /users/ada/remove or /note/my-list/delete. */
static bool follows_slug(const Address *address, guint verb)
{
    char *const *segments = (char **)address->segments->pdata;
    if (verb < 2 || verb + 1 != address->segments->len || !has_verb(segments[verb], "<destroy>", WORD_ALONE))
        return false;
    for (guint i = 0; i < verb; i++) {
        if (sc_text_matches(segments[i], MANUAL))
            return false;
    }
    return g_str_has_suffix(segments[verb - 2], "s") || sc_text_matches(segments[verb - 1], "[-\\d]");
}

/* `verb` is the index of the segment that has the verb, or their number if a parameter has it. */
static bool names_record(const Address *address, guint verb)
{
    char *const *segments = (char **)address->segments->pdata;
    for (guint i = 0; i < address->segments->len; i++) {
        if (is_id(segments[i]) && (i + 1 >= verb || (i > 0 && !sc_text_matches(segments[i - 1], VERSIONED))))
            return true;
    }
    SC_EACH_POINTER (const char, parameter, address->parameters) {
        if (sc_text_matches(parameter, RECORD_PARAMETER) && !sc_text_matches(parameter, "^(v|version|page)="))
            return true;
    }
    return follows_slug(address, verb) ||
           (verb < address->segments->len && sc_text_matches(segments[verb], "[-_]\\d+(\\.\\w+)?$"));
}

/* ?type=delete filters a log, but with &id=9 it is a command. */
static bool is_kind_with_id(const Address *address, const char *parameter)
{
    return sc_text_matches(parameter, KIND_PARAMETER) &&
           part_says(strchr(parameter, '='), "<destroy>", WORD_NAME) &&
           g_ptr_array_find_with_equal_func(address->parameters, "id=" SC_ID_SEGMENT, g_str_equal, NULL);
}

static bool destroys_record(const Address *address)
{
    for (guint i = 0; i < address->segments->len; i++) {
        if (part_says(address->segments->pdata[i], "<destroy>", WORD_NAME) && names_record(address, i))
            return true;
    }
    SC_EACH_POINTER (const char, parameter, address->parameters) {
        /* In ?delete=tea, the value is the record. */
        bool has_record = names_record(address, address->segments->len);
        if ((parameter_says(parameter, "<destroy>", false) &&
             (has_record || sc_text_matches(parameter, "=."))) ||
            (has_record && parameter_says(parameter, "<destroy>", true)) ||
            is_kind_with_id(address, parameter))
            return true;
    }
    return false;
}

static bool is_form(const Address *address)
{
    return says(address, "<create>|<edit>", 1) && !says(address, ACTS, 1);
}

/* As in /cart/add/tea/2. In /blog/archive/page/2 and /blog/archive/2024/05, the number is no quantity. */
static bool ends_in_quantity(const ScUrl *url, const Address *address)
{
    guint count = address->segments->len;
    char *const *segments = (char **)address->segments->pdata;
    return count >= 4 && is_id(segments[count - 1]) && part_says(segments[count - 3], ACTS, WORD_ALONE) &&
           !sc_text_matches(segments[count - 4], MANUAL) && !sc_text_matches(sc_url_local(url), PAGE_OR_YEAR);
}

/* The verb may be followed by what it is done to, as in /follow/ada. */
static bool changes(const ScUrl *url, const Address *address)
{
    return ((says(address, ACTS, 2) || ends_in_quantity(url, address)) && !is_form(address)) ||
           sc_text_matches(sc_url_local(url), SETTING);
}

bool sc_url_may_be_title(const ScUrl *url)
{
    g_auto(Address) address = address_of(url);
    if (address.segments->len == 0)
        return false;
    g_autofree char *slug = g_ptr_array_steal_index(address.segments, address.segments->len - 1);
    slug[strcspn(slug, ".")] = '\0';
    g_autofree char *words = words_of(slug);
    return sc_words_match(words, DESTROY_ALL) && !destroys_record(&address);
}

bool sc_url_destroys_record(const ScUrl *url)
{
    return sc_url_acts(url, false) && !sc_url_may_be_title(url);
}

bool sc_url_acts(const ScUrl *url, bool has_credentials)
{
    g_auto(Address) address = address_of(url);
    return (destroys_record(&address) || (has_credentials && changes(url, &address))) &&
           !sc_text_matches(sc_url_local(url), DATED_ARTICLE);
}

bool sc_url_acts_after_press(const ScUrl *url, bool has_credentials)
{
    g_auto(Address) address = address_of(url);
    return says(&address, "<destroy>|<pay>", G_MAXUINT) || (has_credentials && changes(url, &address));
}

bool sc_url_speaks_of_creating(const ScUrl *url)
{
    g_auto(Address) address = address_of(url);
    /* Further down, /blog/new-in-version-two is a title. */
    if (address.segments->len > 0 && part_says(address.segments->pdata[0], "<create>",
                                               address.segments->len == 1 ? WORD_FIRST : WORD_ALONE))
        return true;
    return says(&address, "<create>", 2);
}

bool sc_url_is_form(const ScUrl *url)
{
    g_auto(Address) address = address_of(url);
    return is_form(&address);
}

/* A link to one record is often called by that record's title, which may start with any verb. */
static bool name_is_command(const char *name, const Address *address)
{
    const GPtrArray *segments = address->segments;
    bool may_be_title =
        address->parameters->len == 0 && segments->len > 0 && is_id(segments->pdata[segments->len - 1]);
    bool is_word_of_record = segments->len > 1 && is_id(segments->pdata[segments->len - 2]) &&
                             sc_text_matches(segments->pdata[segments->len - 1], "^[a-z]+$");
    return has_verb(name, "<destroy>", may_be_title ? WORD_COMMAND : WORD_FIRST) ||
           (has_verb(name, ACTS, is_word_of_record ? WORD_FIRST : WORD_COMMAND) && !is_form(address));
}

bool sc_link_acts(const ScSeenLink *link)
{
    if (link->is_barred || !has_verb(link->names, ACTS, WORD_ANYWHERE))
        return link->is_barred;
    /* A form's "Cancel" leads to a page that the navigation calls by its name. */
    g_auto(Address) address = address_of(link->url);
    g_auto(GStrv) names = g_strsplit(link->names, "\n", -1);
    for (char **name = names; *name != NULL; name++) {
        if (!name_is_command(*name, &address) && sc_text_matches(*name, "\\p{L}{2}"))
            return false;
    }
    return true;
}

ScRisk sc_control_risk(const ScControl *control, bool has_credentials)
{
    if (control == NULL)
        return SC_RISK_NONE;
    g_autofree char *address = sc_url_decode(control->address);
    g_autofree char *words = g_strconcat(control->name, " , ", address, NULL);
    ScRisk inherited = sc_control_risk(control->opener, has_credentials);
    if (has_verb(words, RISKY "|<checkout>", WORD_ANYWHERE))
        return SC_RISK_DESTROYS;
    bool is_change = (has_credentials && has_verb(words, "<change>", WORD_ANYWHERE)) ||
                     (control->link == NULL && sc_text_matches(address, SETTING));
    return MAX(inherited, is_change ? SC_RISK_CHANGES : SC_RISK_NONE);
}
