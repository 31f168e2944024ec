#include "model/change.h"

#include "model/text.h"

void sc_change_free(ScChange *change)
{
    g_ptr_array_unref(change->pages);
    g_free(change);
}

bool sc_change_is_of_page(const ScChange *change)
{
    return g_str_has_prefix(change->kind, "page-");
}

char *sc_change_key(const ScChange *change)
{
    return g_strjoin("\n", change->kind, change->before != NULL ? change->before : "",
                     change->after != NULL ? change->after : "", NULL);
}

static char *numbers_of(const char *text)
{
    return g_regex_replace_literal(sc_text_regex("\\D+"), text, -1, 0, " ", 0, NULL);
}

static bool has_other_numbers(const ScChange *change)
{
    if (!g_str_equal(change->kind, SC_CHANGE_TEXT) || change->before == NULL || change->after == NULL)
        return false;
    g_autofree char *before = numbers_of(change->before);
    g_autofree char *after = numbers_of(change->after);
    return before != NULL && after != NULL && *g_strstrip(before) != '\0' && *g_strstrip(after) != '\0' &&
           !g_str_equal(before, after);
}

static int rank_of(const ScChange *change)
{
    static const char *const kinds[] = {
        SC_CHANGE_PAGE_REMOVED,  SC_CHANGE_PAGE_ADDED, SC_CHANGE_CONTROL_REMOVED,
        SC_CHANGE_CONTROL_ADDED, SC_CHANGE_TEXT,       SC_CHANGE_IMAGE};
    int rank = 0;
    while (rank < (int)G_N_ELEMENTS(kinds) && !g_str_equal(kinds[rank], change->kind))
        rank++;
    return has_other_numbers(change) ? -1 : rank;
}

int sc_change_order(gconstpointer first, gconstpointer second)
{
    const ScChange *a = *(ScChange *const *)first;
    const ScChange *b = *(ScChange *const *)second;
    int order = rank_of(a) - rank_of(b);
    return order != 0 ? order : (int)b->pages->len - (int)a->pages->len;
}
