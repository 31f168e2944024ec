#include "browser/traffic/acting.h"

#include "browser/traffic/verbs.h"
#include "model/identity.h"
#include "model/text.h"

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

static bool part_says(const char *part, const char *meanings, ScWordPlace place)
{
    g_autofree char *name = sc_text_replace(part, SC_ID_SEGMENT, "");
    char *dot = strrchr(name, '.');
    if (dot != NULL && sc_text_matches(dot, PROGRAM_EXTENSION))
        *dot = '\0';
    else if (dot != NULL && sc_text_matches(dot, "^\\.[a-z0-9]{1,5}$"))
        return false; /* A file, such as delete.svg. */
    return sc_has_verb(name, meanings, place) ||
           (strstr(meanings, "<destroy>") != NULL && sc_text_matches(name, SHORT_DESTROY));
}

static bool parameter_says(const char *parameter, const char *meanings, bool by_value)
{
    size_t length = strcspn(parameter, "=");
    g_autofree char *part = by_value ? g_strdup(parameter + length) : g_strndup(parameter, length);
    return (part_says(part, meanings, SC_WORD_NAME) || part_says(part, meanings, SC_WORD_COMMAND)) &&
           !sc_text_matches(parameter, SEARCH_PARAMETER);
}

/* In a parameter, or in one of the last `depth` segments. */
static bool says(const Address *address, const char *meanings, guint depth)
{
    for (guint i = address->segments->len - MIN(depth, address->segments->len); i < address->segments->len;
         i++) {
        const char *segment = address->segments->pdata[i];
        if (part_says(segment, meanings, SC_WORD_NAME) || part_says(segment, meanings, SC_WORD_COMMAND))
            return true;
    }
    for (guint i = 0; i < address->parameters->len; i++) {
        const char *parameter = address->parameters->pdata[i];
        if (parameter_says(parameter, meanings, false) || parameter_says(parameter, meanings, true))
            return true;
    }
    return false;
}

/* As in /users/ada/remove or /note/my-list/delete. */
static bool follows_slug(const Address *address, guint verb)
{
    char *const *segments = (char **)address->segments->pdata;
    if (verb < 2 || verb + 1 != address->segments->len ||
        !sc_has_verb(segments[verb], "<destroy>", SC_WORD_ALONE))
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
    for (guint i = 0; i < address->parameters->len; i++) {
        const char *parameter = address->parameters->pdata[i];
        if (sc_text_matches(parameter, RECORD_PARAMETER) && !sc_text_matches(parameter, "^(v|version|page)="))
            return true;
    }
    return follows_slug(address, verb) ||
           (verb < address->segments->len && sc_text_matches(segments[verb], "[-_]\\d+(\\.\\w+)?$"));
}

/* ?type=delete filters a log, but with &id=9 it is an order. */
static bool is_kind_of_order(const Address *address, const char *parameter)
{
    return sc_text_matches(parameter, KIND_PARAMETER) &&
           part_says(strchr(parameter, '='), "<destroy>", SC_WORD_NAME) &&
           g_ptr_array_find_with_equal_func(address->parameters, "id=" SC_ID_SEGMENT, g_str_equal, NULL);
}

static bool destroys_record(const Address *address)
{
    for (guint i = 0; i < address->segments->len; i++) {
        if (part_says(address->segments->pdata[i], "<destroy>", SC_WORD_NAME) && names_record(address, i))
            return true;
    }
    for (guint i = 0; i < address->parameters->len; i++) {
        const char *parameter = address->parameters->pdata[i];
        /* In ?delete=tea, the value is the record. */
        bool has_record = names_record(address, address->segments->len);
        if ((parameter_says(parameter, "<destroy>", false) &&
             (has_record || sc_text_matches(parameter, "=."))) ||
            (has_record && parameter_says(parameter, "<destroy>", true)) ||
            is_kind_of_order(address, parameter))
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
    return count >= 4 && is_id(segments[count - 1]) && part_says(segments[count - 3], ACTS, SC_WORD_ALONE) &&
           !sc_text_matches(segments[count - 4], MANUAL) && !sc_text_matches(sc_url_local(url), PAGE_OR_YEAR);
}

/* The verb may be followed by what it is done to, as in /follow/ada. */
static bool changes(const ScUrl *url, const Address *address)
{
    return ((says(address, ACTS, 2) || ends_in_quantity(url, address)) && !is_form(address)) ||
           sc_text_matches(sc_url_local(url), SETTING);
}

bool sc_url_destroys_record(const ScUrl *url)
{
    return sc_url_acts(url, false);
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
                                               address.segments->len == 1 ? SC_WORD_FIRST : SC_WORD_ALONE))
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
    return sc_has_verb(name, "<destroy>", may_be_title ? SC_WORD_COMMAND : SC_WORD_FIRST) ||
           (sc_has_verb(name, ACTS, is_word_of_record ? SC_WORD_FIRST : SC_WORD_COMMAND) &&
            !is_form(address));
}

bool sc_link_acts(const ScSeenLink *link)
{
    if (link->is_barred || !sc_has_verb(link->names, ACTS, SC_WORD_ANYWHERE))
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

ScRisk sc_control_risk(const char *name, const char *address, bool is_link, bool has_credentials)
{
    g_autofree char *decoded = sc_url_decode(address);
    g_autofree char *words = g_strconcat(name, " , ", decoded, NULL);
    if (sc_has_verb(words, RISKY "|<checkout>", SC_WORD_ANYWHERE))
        return SC_RISK_DESTROYS;
    bool is_change = (has_credentials && sc_has_verb(words, "<change>", SC_WORD_ANYWHERE)) ||
                     (!is_link && sc_text_matches(decoded, SETTING));
    return is_change ? SC_RISK_CHANGES : SC_RISK_NONE;
}
