/* Reads the sections "lists" and "charts". */
#include "model/record/sections.h"

static const ScField item_fields[] = {
    {"cells", SC_MEMBER(ScListItem, cells)},
    {0},
};

static const ScField field_fields[] = {
    {"key", SC_MEMBER(ScListField, key), .blank = SC_BLANK_IS_EMPTY},
    {"name", SC_MEMBER(ScListField, name)},
    {"values", SC_MEMBER(ScListField, values)},
    {"isDrawn", SC_MEMBER(ScListField, is_drawn)},
    {0},
};

static const ScField list_fields[] = {
    {"selector", SC_MEMBER(ScList, selector)},
    {"place", SC_MEMBER(ScList, place), .blank = SC_BLANK_IS_EMPTY},
    {"name", SC_MEMBER(ScList, name)},
    {"heading", SC_MEMBER(ScList, heading)},
    {"isTable", SC_MEMBER(ScList, is_table)},
    {"count", SC_MEMBER(ScList, count)},
    {"items", SC_MEMBER(ScList, items), SC_ITEMS(ScListItem, item_fields)},
    {"fields", SC_MEMBER(ScList, fields), SC_ITEMS(ScListField, field_fields)},
    {0},
};

const ScField sc_lists_fields[] = {
    {"found", SC_MEMBER(ScLists, found), SC_ITEMS(ScList, list_fields)},
    {"vacancies", SC_MEMBER(ScLists, vacancies)},
    {0},
};

const ScField sc_chart_fields[] = {
    {"selector", SC_MEMBER(ScChart, selector)},
    {"place", SC_MEMBER(ScChart, place), .blank = SC_BLANK_IS_EMPTY},
    {"name", SC_MEMBER(ScChart, name)},
    {"marks", SC_MEMBER(ScChart, marks)},
    {"cover", SC_MEMBER(ScChart, cover)},
    {0},
};
