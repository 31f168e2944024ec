#include "explorer/action_kind.h"

#include "model/identity.h"
#include "model/record/record.h"

/* Such as its terms and its privacy policy. */
#define MAX_SIDE_PAGES 2

extern const ScActionKind sc_kind_tab, sc_kind_hover;
extern const ScActionKind sc_kind_type, sc_kind_choose, sc_kind_submit;
extern const ScActionKind sc_kind_press, sc_kind_follow;
extern const ScActionKind sc_kind_dismiss, sc_kind_escape, sc_kind_back;

const ScActionKind *const sc_action_kinds[] = {
    &sc_kind_tab,
    &sc_kind_hover,

    &sc_kind_type,
    &sc_kind_choose,
    &sc_kind_submit,

    &sc_kind_press,
    &sc_kind_follow,

    &sc_kind_dismiss,
    &sc_kind_escape,
    &sc_kind_back,

    NULL,
};

static int by_extra(gconstpointer a, gconstpointer b)
{
    return (int)((const ScPlanned *)a)->is_extra - (int)((const ScPlanned *)b)->is_extra;
}

void sc_choose_actions(ScChoice choice, const GPtrArray *memories, GArray *planned)
{
    for (size_t i = 0; sc_action_kinds[i] != NULL; i++) {
        choice.memory = memories != NULL ? memories->pdata[i] : NULL;
        if (sc_action_kinds[i]->choose != NULL)
            sc_action_kinds[i]->choose(sc_action_kinds[i], &choice, planned);
    }
    g_array_sort(planned, by_extra); /* It keeps the order otherwise. */
}

const ScActionKind *sc_action_kind(ScVerb verb)
{
    const ScActionKind *const *kind = sc_action_kinds;
    while (*kind != NULL && (*kind)->verb != verb)
        kind++;
    return *kind;
}

bool sc_action_is_tried_apart(const ScActionKind *kind, const ScControl *control)
{
    return sc_verb_is_tried_apart(kind->verb, control);
}

bool sc_control_is_usable(const ScControl *control)
{
    return control != NULL && !control->barred && !control->disabled;
}

bool sc_page_stands_alone(const ScFacts *page)
{
    g_autoptr(GHashTable) pages = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    g_hash_table_add(pages, sc_url_key(page->final_url, false));
    SC_EACH (const ScSeenLink, link, page->links) {
        if (sc_url_same_origin(link->url, page->final_url))
            g_hash_table_add(pages, sc_url_key(link->url, false));
    }
    return g_hash_table_size(pages) <= 1 + MAX_SIDE_PAGES;
}

void sc_count_left(ScFacts *page, const ScControl *control, ScLeft why)
{
    bool is_field =
        control->use == SC_USE_SEARCH || control->use == SC_USE_CHOICE || control->use == SC_USE_FORM;
    why = is_field && why != SC_LEFT_REPEATED ? SC_LEFT_FIELD : why;
    sc_record_set(page, cJSON_CreateNumber(page->exploration.left[why] + 1), "exploration/left/%s",
                  sc_left_names[why]);
}
