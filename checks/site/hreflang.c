/* The rule on a page's links to its versions in other languages. */
#include "checks/pending.h"
#include "model/identity.h"
#include "model/text.h"

#include <string.h>

#define ALL "alternates"
#define ON_SITE "own_alternates"

/* ISO 639-1 with the three withdrawn codes that are still read, and ISO 3166-1 with Kosovo. */
static const char languages[] =
    " aa ab ae af ak am an ar as av ay az ba be bg bh bi bm bn bo br bs ca ce ch co cr cs cu cv cy da de"
    " dv dz ee el en eo es et eu fa ff fi fj fo fr fy ga gd gl gn gu gv ha he hi ho hr ht hu hy hz ia id"
    " ie ig ii ik in io is it iu iw ja ji jv ka kg ki kj kk kl km kn ko kr ks ku kv kw ky la lb lg li ln"
    " lo lt lu lv mg mh mi mk ml mn mr ms mt my na nb nd ne ng nl nn no nr nv ny oc oj om or os pa pi pl"
    " ps pt qu rm rn ro ru rw sa sc sd se sg si sk sl sm sn so sq sr ss st su sv sw ta te tg th ti tk tl"
    " tn to tr ts tt tw ty ug uk ur uz ve vi vo wa wo xh yi yo za zh zu ";
static const char regions[] =
    " ad ae af ag ai al am ao aq ar as at au aw ax az ba bb bd be bf bg bh bi bj bl bm bn bo bq br bs bt"
    " bv bw by bz ca cc cd cf cg ch ci ck cl cm cn co cr cu cv cw cx cy cz de dj dk dm do dz ec ee eg eh"
    " er es et fi fj fk fm fo fr ga gb gd ge gf gg gh gi gl gm gn gp gq gr gs gt gu gw gy hk hm hn hr ht"
    " hu id ie il im in io iq ir is it je jm jo jp ke kg kh ki km kn kp kr kw ky kz la lb lc li lk lr ls"
    " lt lu lv ly ma mc md me mf mg mh mk ml mm mn mo mp mq mr ms mt mu mv mw mx my mz na nc ne nf ng ni"
    " nl no np nr nu nz om pa pe pf pg ph pk pl pm pn pr ps pt pw py qa re ro rs ru rw sa sb sc sd se sg"
    " sh si sj sk sl sm sn so sr ss st sv sx sy sz tc td tf tg th tj tk tl tm tn to tr tt tv tw tz ua ug"
    " um us uy uz va vc ve vg vi vn vu wf ws xk ye yt za zm zw ";

/* Google reads less than BCP 47 allows: no es-419, and no language of three letters. */
static bool is_valid_code(const char *written)
{
    g_autofree char *code = g_ascii_strdown(written, -1);
    if (!sc_text_matches(code, "^[a-z]{2}(-[a-z]{4})?(-[a-z]{2})?$"))
        return g_str_equal(code, "x-default");
    g_auto(GStrv) parts = g_strsplit(code, "-", -1);
    bool is_valid = sc_words_have(languages, parts[0]);
    for (char **part = parts + 1; *part != NULL; part++)
        is_valid &= strlen(*part) != 2 || sc_words_have(regions, *part);
    return is_valid;
}

static void remember_path(const ScCheck *check, const char *name, const ScUrl *url)
{
    g_autofree char *path = sc_url_plain_path(url);
    sc_check_remember(check, name, path);
}

static void check_markup(const ScCheck *check, const ScAlternate *link, ScFinding finding)
{
    g_autofree char *code_cause = g_strconcat("hreflang=", link->language, NULL);
    if (!is_valid_code(link->language)) {
        finding.cause = code_cause;
        sc_check_emit(check, finding,
                      "\"%s\" is not a language code, or a language and a region, that Google reads",
                      link->language);
    } else if (link->is_in_body) {
        finding.cause = "hreflang in the body";
        sc_check_emit(check, finding, "The alternate is named outside <head>, where Google ignores it");
    } else if (link->is_relative) {
        finding.cause = "relative hreflang";
        sc_check_emit(check, finding, "The alternate's address is relative, and Google needs it in full");
    }
}

static void check_alternate(const ScCheck *check, const ScAlternate *link)
{
    const ScUrl *url = link->url;
    g_autoptr(ScUrl) local = sc_check_url_on_site(check, url);
    bool is_on_site = local != NULL || sc_url_same_origin(url, check->facts->final_url);
    remember_path(check, ALL, url);
    check_markup(check, link, (ScFinding){.subject = url->href, .selector = link->selector});
    if (is_on_site && sc_url_similar_paths(url, check->facts->final_url))
        return;
    if (is_on_site)
        remember_path(check, ON_SITE, url);
    if (!is_on_site && !sc_url_similar_origins(url, check->settings->site->start)) {
        if (check->run->passes & SC_PASS_EXTERNAL)
            sc_check_await_external(check, "The alternate", url, link->selector);
    } else if (check->settings->probe_links) {
        sc_check_await(
            check, &(ScPendingCheck){SC_PROBE_LINK, "The alternate", url, local, true, link->selector, NULL});
    }
}

static void check_alternates(const ScCheck *check)
{
    SC_EACH (const ScAlternate, link, check->facts->alternates) {
        if (link->url != NULL && sc_variant_is_loaded(check->facts->variant))
            check_alternate(check, link);
    }
}

static char *plain_path_of(const char *href)
{
    g_autoptr(ScUrl) url = sc_url_parse(href);
    return url != NULL ? sc_url_plain_path(url) : NULL;
}

/* NULL for a page that has no say: a repeat of another, or one that names another as canonical. */
static char *own_path(const ScPage *page)
{
    g_autofree char *path = page->audited ? plain_path_of(page->final_url) : NULL;
    g_autofree char *canonical = plain_path_of(page->seo.canonical);
    return canonical == NULL || sc_text_equal(canonical, path) ? g_steal_pointer(&path) : NULL;
}

static void check_ways_back(const ScCheck *check)
{
    const GPtrArray *pages = check->run->pages;
    g_autoptr(GHashTable) by_path = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (guint i = pages->len; i-- > 0;) {
        const ScPage *page = pages->pdata[i];
        char *path = page->audited ? plain_path_of(page->final_url) : NULL;
        if (path != NULL)
            g_hash_table_insert(by_path, path, pages->pdata[i]);
    }
    SC_EACH_POINTER (const ScPage, page, pages) {
        const GPtrArray *paths = sc_page_recall(page, ON_SITE);
        g_autofree char *path = paths != NULL ? own_path(page) : NULL;
        for (guint n = 0; path != NULL && n < paths->len; n++) {
            const ScPage *alternate = g_hash_table_lookup(by_path, paths->pdata[n]);
            if (alternate != NULL && !sc_page_recalls(alternate, ALL, path))
                sc_rule_emit(check->run, check->rule->id,
                             (ScFinding){.page = page->url, .subject = alternate->final_url},
                             "The alternate does not link back to this page");
        }
    }
}

const ScRule sc_hreflang_rules[] = {
    SC_RULE("site/hreflang", WARNING, "Faulty language alternate",
            "An alternate is dead, has an invalid language code or a relative address, is named outside the "
            "head, or was checked and does not link back.",
            "Let each version of the page name all the others in its head, with full addresses and codes "
            "such as de, en-GB or x-default.",
            .pass = SC_PASS_SITE, .fixed = SC_FIXED_IF_LINKS_PROBED, .reads = {"alternates"},
            .page = check_alternates, .site = check_ways_back),
    {0},
};
