#include "model/gathered/press.h"

void sc_press_free(ScPress *press)
{
    if (press == NULL)
        return;
    sc_trail_free(press->steps);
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
    g_datalist_clear(&pressing->caches);
    g_free(pressing);
}

ScPressing *sc_pressing_put(ScFacts *facts)
{
    ScPressing *pressing = g_new0(ScPressing, 1);
    pressing->page = facts;
    pressing->controls = g_ptr_array_new_with_free_func(g_free);
    pressing->presses = g_ptr_array_new_with_free_func((GDestroyNotify)sc_press_free);
    sc_facts_put(facts, SC_FACT_PRESSING, pressing, free_pressing);
    return pressing;
}

ScPressing *sc_pressing_of(const ScFacts *facts)
{
    return facts != NULL ? (ScPressing *)sc_facts_get(facts, SC_FACT_PRESSING) : NULL;
}

ScVariant sc_control_variant(const ScControl *control, const ScTrail *steps)
{
    return (ScVariant){control->on_phone ? "phone" : NULL, steps};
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
