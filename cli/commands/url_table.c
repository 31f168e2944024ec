#include "cli/commands/url_table.h"

#include "model/text.h"

#include <string.h>

/* The layout is judged by the top left of the table. */
#define SAMPLED_ROWS 100
#define SAMPLED_COLUMNS 100

#define HEADING \
    "^((page|full|landing|top)[ _]?)?(ur[li]s?|paths?|pages?|links?|add?ress(en?|es)?|loc(ation)?)$"
#define ADDRESS "^(/|https?://|(localhost|([\\w-]+\\.)+[a-z]{2,})(:\\d+)?/)"
/* Words above a list. What may be a mistyped address, or another format, is left to be refused. */
#define TITLE "^[^/<]*[\\s,;][^<]*$"
#define TOTAL "^(grand )?totals?:?$"
/* What follows a comma in a table, but hardly in an address: nothing, words, a status, a date. */
#define SEPARATE_VALUE "^$|\\s|^(200|30[1278]|40[134]|410|50[0-4])$|^\\d{4}-\\d\\d-\\d\\d"

typedef struct {
    const char *start;
    GStrv cells;
    unsigned width;
    bool is_plain; /* It has no quoted cell, and no space after a delimiter. */
} Row;

/* How well a delimiter and a column fit. The fields are in the order of their weight. */
typedef struct {
    ScUrlTable table;
    bool has_addresses;
    bool has_header;
    bool is_named;
    unsigned addresses;
    unsigned width;
} Layout;

static const char *closing_quote(const char *opening)
{
    const char *quote = strchr(opening + 1, '"');
    while (quote != NULL && quote[1] == '"')
        quote = strchr(quote + 2, '"');
    return quote;
}

/* By RFC 4180. A quote that does not enclose the whole cell is only a character. */
static char *read_cell(const char **at, const char *ends, bool *is_plain)
{
    const char *start = *at + strspn(*at, " ");
    const char *quote = *start == '"' ? closing_quote(start) : NULL;
    const char *after = quote != NULL ? quote + 1 + strspn(quote + 1, " ") : NULL;
    bool is_quoted = after != NULL && strchr(ends, *after) != NULL;
    *is_plain &= !is_quoted && start == *at;
    *at = is_quoted ? after : start + strcspn(start, ends);
    if (!is_quoted)
        return sc_text_list_entry(start, (size_t)(*at - start));
    g_autoptr(GString) text = g_string_new_len(start + 1, quote - start - 1);
    g_string_replace(text, "\"\"", "\"", 0);
    return sc_text_trim(text->str, text->len);
}

static void clear_row(gpointer data)
{
    g_clear_pointer(&((Row *)data)->cells, g_strfreev);
}

/* The next row that is neither empty nor a comment. At the end, it has no cells. */
static Row read_row(const char **at, char delimiter)
{
    const char ends[] = {'\r', '\n', delimiter, '\0'};
    while (*(*at += strspn(*at, "\r\n")) != '\0') {
        Row row = {.start = *at, .is_plain = true};
        if (row.start[strspn(row.start, " ")] == '#') {
            *at += strcspn(*at, "\r\n");
            continue;
        }
        g_autoptr(GStrvBuilder) cells = g_strv_builder_new();
        bool is_empty = true;
        do {
            *at += row.width++ > 0;
            g_autofree char *cell = read_cell(at, ends, &row.is_plain);
            is_empty &= *cell == '\0';
            g_strv_builder_add(cells, cell);
        } while (delimiter != '\0' && **at == delimiter);
        if (!is_empty) {
            row.cells = g_strv_builder_end(cells);
            return row;
        }
    }
    return (Row){0};
}

static GArray *read_sample(const char *text, char delimiter)
{
    GArray *rows = g_array_new(FALSE, FALSE, sizeof(Row));
    g_array_set_clear_func(rows, clear_row);
    for (Row row; rows->len < SAMPLED_ROWS && (row = read_row(&text, delimiter)).cells != NULL;)
        g_array_append_val(rows, row);
    return rows;
}

static const Row *row_at(const GArray *rows, guint index)
{
    return &g_array_index(rows, Row, index);
}

static const char *cell_at(const GArray *rows, guint index, unsigned column)
{
    return column < row_at(rows, index)->width ? row_at(rows, index)->cells[column] : "";
}

static bool is_address(const char *cell)
{
    return strchr(cell, '/') != NULL && sc_text_matches(cell, ADDRESS);
}

static bool is_heading(const char *cell)
{
    return g_ascii_isalpha(*cell) && strpbrk(cell, "/.") == NULL && sc_text_matches(cell, HEADING);
}

/* The row after the column's heading, or else that of its first address. */
static guint first_value(const GArray *rows, unsigned column, bool *is_named)
{
    guint first = 0;
    guint i = 0;
    for (; i < rows->len && !is_address(cell_at(rows, i, column)); i++) {
        if (is_heading(cell_at(rows, i, column)) && (first == 0 || first == i))
            first = i + 1;
    }
    *is_named = first > 0;
    return *is_named ? first : i;
}

/* Without a header, "/a,b" may be one address. It takes more than a comma in each line to make a table. */
static bool is_table_without_header(const GArray *rows, guint first, const ScUrlTable *table)
{
    bool has_evidence = table->delimiter == '\t' || table->column > 0;
    for (guint i = first; i < rows->len; i++) {
        const Row *row = row_at(rows, i);
        if (row->width < 2)
            return false;
        has_evidence |= !row->is_plain || g_str_equal(row->cells[0], "/");
        for (unsigned column = 0; column < row->width; column++) {
            /* Nothing tells which of them is meant. */
            if (column != table->column && is_address(row->cells[column]))
                return false;
            has_evidence =
                has_evidence || (column > 0 && sc_text_matches(row->cells[column], SEPARATE_VALUE));
        }
    }
    return has_evidence;
}

/* Its width is 0 if the rows are no table with addresses in that column. */
static Layout try_layout(const GArray *rows, char delimiter, unsigned column)
{
    Layout layout = {.table = {.delimiter = delimiter, .column = column}};
    guint first = first_value(rows, column, &layout.is_named);
    if (first == rows->len)
        return (Layout){0};
    const Row *above = first > 0 ? row_at(rows, first - 1) : NULL;
    unsigned width = row_at(rows, first)->width;
    layout.has_header = above != NULL && above->width > 1 && (layout.is_named || above->width == width);
    for (unsigned i = 0; above != NULL && i < above->width; i++)
        layout.has_header &= !is_address(above->cells[i]);
    bool is_below_title = above == NULL || (above->width == 1 && !is_address(above->cells[0]));
    if (!layout.has_header && !is_table_without_header(rows, is_below_title ? first : 0, &layout.table))
        return (Layout){0};
    for (guint i = first; i < rows->len; i++)
        layout.addresses += is_address(cell_at(rows, i, column));
    layout.has_addresses = layout.addresses > 0;
    layout.table.at = row_at(rows, first)->start;
    layout.width = width;
    return layout;
}

static bool fits_better(const Layout *a, const Layout *b)
{
    if (a->has_addresses != b->has_addresses)
        return a->has_addresses;
    if (a->has_header != b->has_header)
        return a->has_header;
    if (a->is_named != b->is_named)
        return a->is_named;
    return a->addresses != b->addresses ? a->addresses > b->addresses : a->width > b->width;
}

/* Where the addresses of a plain list start. */
static const char *skip_title(const char *text)
{
    g_autoptr(GArray) rows = read_sample(text, '\0');
    bool is_named = false;
    guint first = first_value(rows, 0, &is_named);
    guint titles = 0;
    while (titles < first && (is_named || sc_text_matches(cell_at(rows, titles, 0), TITLE)))
        titles++;
    return titles < rows->len ? row_at(rows, titles)->start : text;
}

ScUrlTable sc_url_table_open(const char *text)
{
    Layout best = {0};
    for (const char *delimiter = "\t;,|"; *delimiter != '\0'; delimiter++) {
        g_autoptr(GArray) rows = read_sample(text, *delimiter);
        for (unsigned column = 0; column < SAMPLED_COLUMNS; column++) {
            Layout layout = try_layout(rows, *delimiter, column);
            if (fits_better(&layout, &best))
                best = layout;
        }
    }
    return best.width > 0 ? best.table : (ScUrlTable){.at = skip_title(text)};
}

char *sc_url_table_next(ScUrlTable *table, const char **row)
{
    for (Row next; (next = read_row(&table->at, table->delimiter)).cells != NULL;) {
        g_auto(GStrv) cells = next.cells;
        const char *cell = table->column < next.width ? cells[table->column] : "";
        *row = next.start;
        /* Exports that were joined repeat their header, and a spreadsheet may end in a sum. */
        bool is_label = table->delimiter != '\0' && !is_address(cell) &&
                        (is_heading(cell) || sc_text_matches(cell, TOTAL));
        if (*cell != '\0' && !is_label)
            return g_strdup(cell);
    }
    return NULL;
}
