#include "model/gathered/press.h"

#include "model/text.h"

#include <string.h>

void sc_press_free(ScPress *press)
{
    if (press == NULL)
        return;
    sc_facts_free(press->after);
    sc_facts_free(press->idle);
    sc_facts_free(press->afresh);
    g_free(press);
}

static void free_pressing(gpointer data)
{
    ScPressing *pressing = data;
    g_ptr_array_unref(pressing->presses);
    g_ptr_array_unref(pressing->controls);
    g_free(pressing);
}

ScPressing *sc_pressing_put(ScFacts *facts)
{
    ScPressing *pressing = g_new0(ScPressing, 1);
    pressing->controls = g_ptr_array_new_with_free_func(g_free);
    pressing->presses = g_ptr_array_new_with_free_func((GDestroyNotify)sc_press_free);
    sc_facts_put(facts, SC_FACT_PRESSING, pressing, free_pressing);
    return pressing;
}

ScPressing *sc_pressing_of(const ScFacts *facts)
{
    return facts != NULL ? (ScPressing *)sc_facts_get(facts, SC_FACT_PRESSING) : NULL;
}

ScVariant sc_control_variant(const ScControl *control, const char *steps)
{
    return (ScVariant){control->on_phone ? "phone" : NULL, steps};
}

typedef bool (*Likeness)(const ScControl *a, const ScControl *b);

static bool are_buttons(const ScControl *a, const ScControl *b)
{
    return a->link == NULL && b->link == NULL;
}

static bool has_same_label(const ScControl *a, const ScControl *b)
{
    return are_buttons(a, b) && g_str_equal(a->label, b->label);
}

static bool has_same_name(const ScControl *a, const ScControl *b)
{
    if (a->link != NULL && b->link != NULL)
        return g_str_equal(sc_url_text_local(a->link), sc_url_text_local(b->link));
    return a->nth == b->nth && has_same_label(a, b);
}

/* Also in its numbers and its icon. */
static bool is_identical(const ScControl *a, const ScControl *b)
{
    return are_buttons(a, b) && g_str_equal(a->name, b->name) && sc_text_equal(a->address, b->address);
}

static bool has_same_place(const ScControl *a, const ScControl *b)
{
    return are_buttons(a, b) && g_str_equal(a->selector, b->selector);
}

static const char *past_position(const char *selector)
{
    return g_str_has_prefix(selector, ":nth-of-type(") ? selector + strcspn(selector, " ") : selector;
}

/* As the menus of one bar are: their selectors differ only in positions. */
static bool is_in_same_row(const ScControl *a, const ScControl *b)
{
    const char *first = a->selector;
    const char *second = b->selector;
    while (*first != '\0' && *first == *second) {
        first = past_position(first + 1);
        second = past_position(second + 1);
    }
    return are_buttons(a, b) && *first == *second;
}

/* The controls that one site's page shows once `opener`, which may be NULL, was pressed. */
typedef struct {
    const ScPressing *pressing;
    const ScControl *opener;
} Shown;

static bool is_like(Shown shown, const ScControl *control, const ScControl *like, Likeness is_same)
{
    return control->opener == shown.opener && control->on_phone == like->on_phone && is_same(control, like);
}

static ScControl *find(Shown shown, const ScControl *like, Likeness is_same)
{
    for (guint i = 0; i < shown.pressing->controls->len; i++) {
        if (is_like(shown, shown.pressing->controls->pdata[i], like, is_same))
            return shown.pressing->controls->pdata[i];
    }
    return NULL;
}

static unsigned count(Shown shown, const ScControl *like, Likeness is_same)
{
    unsigned found = 0;
    for (guint i = 0; i < shown.pressing->controls->len; i++)
        found += is_like(shown, shown.pressing->controls->pdata[i], like, is_same);
    return found;
}

/* Controls with one label pair in order. If one of them came or went, the order misleads, so those that can
 * be told apart go first. */
static ScControl *find_by_name(Shown here, const ScControl *control, Shown there)
{
    ScControl *in_order = find(there, control, has_same_name);
    if (count(here, control, has_same_label) == count(there, control, has_same_label))
        return in_order;
    if (count(here, control, is_identical) == 1 && count(there, control, is_identical) == 1)
        return find(there, control, is_identical);
    bool is_anothers =
        in_order != NULL && !is_identical(control, in_order) && find(here, in_order, is_identical) != NULL;
    return is_anothers ? NULL : in_order;
}

/* Whether two paired controls may only be neighbours, because their row has changed and no name tells. */
static bool may_be_neighbours(Shown here, Shown there)
{
    Shown around_here = {here.pressing, here.opener->opener};
    Shown around_there = {there.pressing, there.opener->opener};
    bool is_named =
        is_identical(here.opener, there.opener) &&
        count(around_here, here.opener, is_identical) == count(around_there, there.opener, is_identical);
    return !is_named && count(around_here, here.opener, is_in_same_row) !=
                            count(around_there, there.opener, is_in_same_row);
}

/* A renamed control is where it was. But in a row that lost one, that place may have been the lost one's. */
static ScControl *find_by_place(Shown here, const ScControl *control, Shown there)
{
    ScControl *placed = find(there, control, has_same_place);
    if (placed == NULL || find_by_name(there, placed, here) != NULL ||
        count(there, placed, is_in_same_row) > count(here, control, is_in_same_row))
        return NULL;
    return here.opener != NULL && may_be_neighbours(here, there) ? NULL : placed;
}

ScControl *sc_control_counterpart(const ScPressing *own, const ScControl *control, const ScPressing *other)
{
    if (other == NULL)
        return NULL;
    Shown here = {own, control->opener};
    Shown there = {other, here.opener != NULL ? sc_control_counterpart(own, here.opener, other) : NULL};
    if (here.opener != NULL && there.opener == NULL)
        return NULL;
    ScControl *named = find_by_name(here, control, there);
    return named != NULL ? named : find_by_place(here, control, there);
}

ScPress *sc_pressing_find(const ScPressing *pressing, const ScControl *control)
{
    for (guint i = 0; control != NULL && i < pressing->presses->len; i++) {
        ScPress *press = pressing->presses->pdata[i];
        if (press->control == control)
            return press;
    }
    return NULL;
}

bool sc_press_seems_dead(const ScPress *press, const ScPress *reference)
{
    unsigned incidental = press->effects & reference->effects & (SC_EFFECT_CLOSES | SC_EFFECT_BEACON);
    return (press->effects & ~incidental) == 0 && (reference->effects & ~incidental) != 0 && !press->hung &&
           !press->crashed && !press->control->current && !press->was_shown;
}
