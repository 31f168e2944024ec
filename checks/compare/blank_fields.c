#include "checks/compare/blank_fields.h"

#include "model/counts.h"
#include "model/each.h"
#include "model/text.h"

#include <string.h>

/* Of other records, so many must lack a value that nearly all of the reference's have. */
#define MIN_OTHER_RECORDS 3
#define NEARLY_ALL_PERCENT 80
#define MIN_SAME_RECORDS 2

/* A dash, or the currency sign of a missing price. Stars and ticks are values. */
#define BLANK "^[\\s\\p{P}\\p{Sc}\\p{Cf}°]*(n/a)?$"

static bool is_zero(const char *value)
{
    return strchr(value, '0') != NULL && strpbrk(value, "123456789") == NULL;
}

static bool has_value(const char *value)
{
    return !sc_text_matches(value, BLANK) && !is_zero(value);
}

static bool is_void(const ScListField *field)
{
    SC_EACH_POINTER (const char, value, field->values) {
        if (has_value(value))
            return false;
    }
    return true;
}

static int count_void(const ScList *list)
{
    int count = 0;
    SC_EACH (const ScListField, field, list->fields)
        count += is_void(field);
    return count;
}

static const char *value_at(const ScListField *field, guint index)
{
    return index < field->values->len ? field->values->pdata[index] : "";
}

/* How many items have each text. */
static GHashTable *count_texts(const ScList *list)
{
    GHashTable *counts = sc_counts_new();
    SC_EACH (const ScListItem, item, list->items) {
        SC_EACH_POINTER (const char, cell, item->cells)
            sc_counts_add(counts, cell, 1);
    }
    return counts;
}

/* The two lists, and what they show. */
typedef struct {
    const ScList *now, *before;
    GHashTable *texts_now, *texts_before;
} Lists;

/* Whether the preview has the reference's record too: by a text with letters that is its own on both sites.
 */
static bool is_kept(const Lists *lists, const ScListItem *item)
{
    SC_EACH_POINTER (const char, cell, item->cells) {
        if (sc_counts_get(lists->texts_before, cell) == 1 && sc_counts_get(lists->texts_now, cell) == 1 &&
            sc_text_matches(cell, "\\p{L}"))
            return true;
    }
    return false;
}

/* Whether the preview's records should have a value in the reference's `field`. Some are optional. */
static bool is_expected(const Lists *lists, const ScListField *field)
{
    guint filled = 0;
    guint kept = 0;
    guint kept_filled = 0;
    for (guint i = 0; i < lists->before->items->len; i++) {
        bool is_filled = has_value(value_at(field, i));
        bool is_here = is_kept(lists, &g_array_index(lists->before->items, ScListItem, i));
        filled += is_filled;
        kept += is_here;
        kept_filled += is_here && is_filled;
    }
    if (kept * 2 > lists->now->items->len)
        return kept_filled >= MIN_SAME_RECORDS && kept_filled * 3 >= kept;
    return lists->now->count >= MIN_OTHER_RECORDS &&
           filled * 100 >= lists->before->items->len * NEARLY_ALL_PERCENT;
}

/* Without a header, a position may be another field's now: one that came or went has moved the others on. */
static bool has_only_moved(const Lists *lists, const ScListField *field)
{
    guint shown = 0;
    SC_EACH_POINTER (const char, value, field->values)
        shown += has_value(value) && sc_counts_get(lists->texts_now, value) > 0;
    int void_now = count_void(lists->now);
    int void_before = count_void(lists->before);
    return shown * 2 > field->values->len || void_now <= void_before ||
           (int)lists->now->fields->len - void_now >= (int)lists->before->fields->len - void_before;
}

static bool varies(const ScListField *field)
{
    SC_EACH_POINTER (const char, value, field->values) {
        if (!g_str_equal(value, field->values->pdata[0]))
            return true;
    }
    return false;
}

static const char *first_value(const ScListField *field, bool (*test)(const char *value))
{
    SC_EACH_POINTER (const char, value, field->values) {
        if (test(value))
            return value;
    }
    return NULL;
}

static const ScListField *peer_of(const ScListField *field, const ScList *list)
{
    SC_EACH (const ScListField, other, list->fields) {
        if (g_str_equal(other->key, field->key) && sc_text_equal(other->name, field->name))
            return other;
    }
    return NULL;
}

GArray *sc_blank_fields_find(const ScList *now, const ScList *before)
{
    GArray *found = g_array_new(FALSE, FALSE, sizeof(ScBlankField));
    g_autoptr(GHashTable) texts_now = count_texts(now);
    g_autoptr(GHashTable) texts_before = count_texts(before);
    Lists lists = {now, before, texts_now, texts_before};
    SC_EACH (const ScListField, field, before->fields) {
        const ScListField *peer = peer_of(field, now);
        if (peer == NULL || !is_void(peer) || !is_expected(&lists, field) ||
            (field->name == NULL && has_only_moved(&lists, field)))
            continue;
        ScBlankField blank = {field, first_value(field, has_value), first_value(peer, is_zero) != NULL};
        /* An icon may take a word's place, but an avatar does not stand for the name that was beside it. */
        bool is_pictured = peer->is_drawn && !blank.is_zero && !(field->is_drawn && varies(field));
        if (!is_pictured && blank.example != NULL)
            g_array_append_val(found, blank);
    }
    return found;
}
