#include "model/secrets/mask.h"

#include "model/each.h"
#include "model/gathered/picture.h"
#include "model/url.h"

#include <string.h>

#define MARK "[masked-"
#define DIGEST_DIGITS 8
#define MIN_TOKEN_CHARS 12
#define MIN_RANDOM_CHARS 16
#define MIN_SWITCHES 3
#define MAX_CONSONANTS 4
/* From this length on, a mix of letters and digits is no name, whatever it happens to spell. */
#define LONG_CHARS 28
#define MIN_DASHED_CHARS 24

#define FILE_TYPE "(m?js|css|map|wasm|json|woff2?|[ot]tf|png|jpe?g|gif|svg|webp|avif|ico|mp[34]|webm|pdf|zip)"
#define KEY_START "([spr]k_(live|test)_|gh[pousr]_|github_pat_|glpat-|xox[a-z]-|AIza)"
#define UUID "[0-9a-fA-F]{8}(-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"

/* clang-format off */
static const char pattern[] =
    /* What is passed over. */
    "(\\[(masked|private)-[0-9a-f]+\\]"
    "|(?<=://)[\\w.-]++(?!(:[^\\s/@]*)?@)"                           /* A host */
    "|(?<![\\w/.~@%-])(?![\\w/.~@%-]{0,400}?\\b(eyJ|" KEY_START ")[\\w-]{12})"
        "[\\w/.~@%-]{1,400}\\." FILE_TYPE "\\b"                      /* A file that a build may have named */
    "|[?&](v|ver|version|hash|rev|dpl)=[\\w.-]+"                     /* A cache buster */
    "|\\bsha(256|384|512)-[\\w+/=]+"                                 /* A hash for a Content-Security-Policy */
    "|%[0-9A-Fa-f]{2})(*SKIP)(*FAIL)"
    /* What its form or the word before it gives away. */
    "|(?<sure>\\beyJ[\\w-]{8,}\\.[\\w.-]*[\\w-]"                     /* A JSON Web Token */
    "|\\b(AKIA|ASIA)[A-Z0-9]{16}\\b"
    "|\\b" KEY_START "[\\w-]{12,}"
    "|(?i:key|token|secret|password|signature|bearer)[\"']?(\\s?[:=]\\s?| )[\"']?\\K"
        "(?!eyJ)(?=[\\w+/%-]*\\d)(?![a-z0-9]*([-_/]([a-z]+\\d*|\\d+))+(?![\\w-]))[\\w+%-][\\w+/%-]{11,}=*)"
    /* Anything else is judged by its characters, but for a record's id. */
    "|(?<![\\w-])" UUID "(?![\\w-])(*SKIP)(*FAIL)"
    "|(?<![\\w-])[\\w-]{16,}|(?<=%[0-9A-Fa-f]{2})[\\w-]{16,}";
/* clang-format on */

/* How often a letter and a digit meet, or a capital follows a small letter. In random text that is about
 * every other character, and in a name once a word. */
static size_t count_switches(const char *text, size_t length)
{
    size_t count = 0;
    for (size_t i = 1; i < length; i++) {
        char before = text[i - 1];
        if (g_ascii_isalnum(before) && g_ascii_isalnum(text[i]))
            count += g_ascii_isdigit(before) != g_ascii_isdigit(text[i]) ||
                     (g_ascii_islower(before) && g_ascii_isupper(text[i]));
    }
    return count;
}

static bool is_word(const char *letters, size_t length)
{
    size_t consonants = 0;
    for (size_t i = 0; i < length && consonants <= MAX_CONSONANTS; i++)
        consonants = strchr("aeiouyAEIOU", letters[i]) != NULL ? 0 : consonants + 1;
    bool is_hex = strspn(letters, "abcdef") >= length;
    return length >= 3 && !is_hex && consonants <= MAX_CONSONANTS && consonants < length;
}

/* Whether most of it can be pronounced, as getElementsByTagName and Base64EncodedText2 can. Names seldom have
 * digits and tokens nearly always do, so with a digit that takes more. */
static bool is_made_of_words(const char *text, size_t length)
{
    size_t in_words = 0;
    for (size_t at = 0; at < length;) {
        size_t capital = g_ascii_isupper(text[at]) ? 1 : 0;
        size_t letters = MIN(capital + strspn(text + at + capital, G_CSET_a_2_z), length - at);
        in_words += is_word(text + at, letters) ? letters : 0;
        at += MAX(letters, 1);
    }
    return in_words * 100 >= length * (strcspn(text, G_CSET_DIGITS) < length ? 75 : 55);
}

static bool looks_random(const char *text, size_t length)
{
    size_t switches = count_switches(text, length);
    if (length < MIN_RANDOM_CHARS || switches < MIN_SWITCHES)
        return false;
    bool has_capital = strcspn(text, G_CSET_A_2_Z) < length;
    bool is_dense = switches * 4 >= length && strcspn(text, G_CSET_DIGITS) < length;
    return !is_made_of_words(text, length) || (length >= LONG_CHARS && (is_dense || !has_capital));
}

static void append_masked(GString *out, const char *token, size_t length)
{
    g_autofree char *digest = g_compute_checksum_for_string(G_CHECKSUM_SHA256, token, (gssize)length);
    g_string_append_printf(out, MARK "%.*s]", DIGEST_DIGITS, digest);
}

/* Of a slug with an id in it, the words stay. */
static void append_judged(GString *out, const char *word)
{
    size_t length = strlen(word);
    if (length >= MIN_DASHED_CHARS && count_switches(word, length) * 4 >= length &&
        strpbrk(word, G_CSET_A_2_Z) != NULL && looks_random(word, length) &&
        !is_made_of_words(word, length)) {
        append_masked(out, word, length);
        return;
    }
    for (const char *at = word; *at != '\0';) {
        size_t piece = MAX(strcspn(at, "-_"), 1);
        if (looks_random(at, piece))
            append_masked(out, at, piece);
        else
            g_string_append_len(out, at, (gssize)piece);
        at += piece;
    }
}

static gboolean append_match(const GMatchInfo *match, GString *out, G_GNUC_UNUSED gpointer data)
{
    g_autofree char *found = g_match_info_fetch(match, 0);
    g_autofree char *sure = g_match_info_fetch_named(match, "sure");
    if (sure != NULL && *sure != '\0')
        append_masked(out, found, strlen(found));
    else
        append_judged(out, found);
    return FALSE;
}

static char *mask_with(const GRegex *tokens, const char *text)
{
    char *masked = g_regex_replace_eval(tokens, text, -1, 0, 0, append_match, NULL, NULL);
    if (masked != NULL)
        return masked;
    /* The engine gives up on some text that is very long. */
    GString *whole = g_string_new(NULL);
    append_masked(whole, text, strlen(text));
    return g_string_free(whole, FALSE);
}

char *sc_mask_text(const char *text)
{
    g_autoptr(GRegex) tokens = g_regex_new(pattern, G_REGEX_RAW, 0, NULL);
    return mask_with(tokens, text);
}

bool sc_text_is_masked(const char *text)
{
    return text != NULL && strstr(text, MARK) != NULL;
}

typedef struct {
    const GRegex *tokens;
    GHashTable *results; /* Each text so far, to the run's string for it. */
} Masker;

static const char *mask_once(ScRun *run, const char *text, void *data)
{
    const Masker *masker = data;
    if (text == NULL || strlen(text) < MIN_TOKEN_CHARS)
        return text;
    const char *known = g_hash_table_lookup(masker->results, text);
    if (known == NULL) {
        g_autofree char *masked = mask_with(masker->tokens, text);
        known = sc_run_intern_verbatim(run, masked);
        g_hash_table_insert(masker->results, (gpointer)text, (gpointer)known);
    }
    return known;
}

static void keep_addresses(const ScRun *run, GHashTable *kept)
{
    const char *const sites[] = {run->start_url, run->compare_url};
    for (size_t i = 0; i < G_N_ELEMENTS(sites); i++) {
        if (sites[i] != NULL)
            g_hash_table_add(kept, (gpointer)sites[i]);
    }
    SC_EACH_POINTER (const ScPage, page, run->pages) {
        g_hash_table_add(kept, (gpointer)page->url);
        g_hash_table_add(kept, (gpointer)page->final_url);
    }
}

/* A picture is found by its finding's subject. */
static void mask_picture_keys(const GRegex *tokens, const ScPage *page)
{
    for (guint i = 0; page->pictures != NULL && i < page->pictures->len; i++) {
        ScPicture *picture = page->pictures->pdata[i];
        g_autofree char *key = picture->key;
        picture->key = mask_with(tokens, key);
    }
}

static void keep_if_page(GHashTable *kept, const char *text)
{
    if (text != NULL && *sc_url_text_local(text) == '/' && strchr(text, '?') == NULL)
        g_hash_table_add(kept, (gpointer)text);
}

/* They may be pages of another shard, which a merge has to find by them. */
static void keep_targets(const ScPage *page, GHashTable *kept)
{
    for (guint i = 0; i < page->links->len; i++)
        keep_if_page(kept, ((const ScLink *)page->links->pdata[i])->url);
    SC_EACH (const ScRemembered, each, page->remembered) {
        for (guint i = 0; i < each->texts->len; i++)
            keep_if_page(kept, each->texts->pdata[i]);
    }
}

void sc_mask_run(ScRun *run, bool keep_pages)
{
    g_autoptr(GRegex) tokens = g_regex_new(pattern, G_REGEX_RAW | G_REGEX_OPTIMIZE, 0, NULL);
    for (ScRun *side = run; side != NULL; side = side->reference) {
        g_autoptr(GHashTable) results = g_hash_table_new(g_str_hash, g_str_equal);
        if (keep_pages)
            keep_addresses(side, results);
        for (guint i = 0; i < side->pages->len; i++) {
            if (keep_pages && run->shard.count > 0)
                keep_targets(side->pages->pdata[i], results);
            mask_picture_keys(tokens, side->pages->pdata[i]);
        }
        sc_run_rewrite(side, mask_once, &(Masker){tokens, results});
    }
}
