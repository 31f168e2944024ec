#include "cli/commands/url_list.h"

#include "cli/options/json_file.h"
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

/* A stray line of a spreadsheet or a document must not pass for a path: it would be reported as a 404. */
#define COLUMN_HEADING "^(urls?|paths?|pages?|links?|address(es)?|loc)$"
#define NOT_A_RELATIVE_PATH "^[^\\w%.]|[\\s,;\"<>]"
/* "shop.example/a" and "localhost:3000", but not "about.html" or "v1.2/intro". */
#define STARTS_WITH_HOST \
    "^(localhost|([\\w-]+\\.)+(?!(html?|php|aspx?|pdf|md)([/?#]|$))[a-z]{2,}|\\d+(\\.\\d+){3})(:\\d+)?([/" \
    "?#]|$)"

typedef struct {
    const char *start;
    GStrv cells;
    unsigned width;
    bool is_plain; /* It has no quoted cell, and no space after a delimiter. */
} Row;

/* Where a table's addresses may be. */
typedef struct {
    const char *at; /* The first row of values. */
    char delimiter; /* 0 if each line is one value, in which a comma is part of the address. */
    unsigned column;
    /* How well that fits, the most important first. */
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
static bool is_table_without_header(const GArray *rows, guint first, const Layout *layout)
{
    bool has_evidence = layout->delimiter == '\t' || layout->column > 0;
    for (guint i = first; i < rows->len; i++) {
        const Row *row = row_at(rows, i);
        if (row->width < 2)
            return false;
        has_evidence |= !row->is_plain || g_str_equal(row->cells[0], "/");
        for (unsigned column = 0; column < row->width; column++) {
            /* Nothing tells which of them is meant. */
            if (column != layout->column && is_address(row->cells[column]))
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
    Layout layout = {.delimiter = delimiter, .column = column};
    guint first = first_value(rows, column, &layout.is_named);
    if (first == rows->len)
        return (Layout){0};
    const Row *above = first > 0 ? row_at(rows, first - 1) : NULL;
    unsigned width = row_at(rows, first)->width;
    layout.has_header = above != NULL && above->width > 1 && (layout.is_named || above->width == width);
    for (unsigned i = 0; above != NULL && i < above->width; i++)
        layout.has_header &= !is_address(above->cells[i]);
    bool is_below_title = above == NULL || (above->width == 1 && !is_address(above->cells[0]));
    if (!layout.has_header && !is_table_without_header(rows, is_below_title ? first : 0, &layout))
        return (Layout){0};
    for (guint i = first; i < rows->len; i++)
        layout.addresses += is_address(cell_at(rows, i, column));
    layout.at = row_at(rows, first)->start;
    layout.width = width;
    return layout;
}

static bool fits_better(const Layout *a, const Layout *b)
{
    if ((a->addresses > 0) != (b->addresses > 0))
        return a->addresses > 0;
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

/* Works out the delimiter and the column of addresses, and passes over a title and a header. */
static Layout find_layout(const char *text)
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
    return best.width > 0 ? best : (Layout){.at = skip_title(text)};
}

static bool has_columns(const char *text)
{
    return strchr(text, '\t') != NULL || strstr(text, " /") != NULL || strstr(text, " http") != NULL ||
           g_str_has_suffix(text, ",") || g_str_has_suffix(text, ";");
}

static ScUrl *parse_entry(const char *text, const ScUrl *start)
{
    if (*text == '/' || sc_url_text_is_absolute(text))
        return sc_url_resolve(start, text);
    if (*text == '\0' || sc_text_matches(text, NOT_A_RELATIVE_PATH) || sc_text_matches(text, COLUMN_HEADING))
        return NULL;
    return sc_text_matches(text, STARTS_WITH_HOST) ? sc_url_from_user(text, NULL)
                                                   : sc_url_resolve(start, text);
}

/* The error names no place. It does not repeat the entry either, which may hold a token. */
static bool add_entry(GPtrArray *urls, const char *text, const ScUrl *start, GError **error)
{
    if (urls->len == SC_MAX_LISTED_URLS)
        return sc_input_fail(error, "more than %d URLs; split the list", SC_MAX_LISTED_URLS);
    if (has_columns(text))
        return sc_input_fail(
            error,
            "more than one value; keep one URL or path a line, or add a header that calls their column URL");
    ScUrl *url = parse_entry(text, start);
    if (url == NULL)
        return sc_input_fail(
            error, "not an http(s) URL or a path; start a path with /, and a heading or comment with #");
    g_ptr_array_add(urls, url);
    return true;
}

static bool read_lines(GPtrArray *urls, const ScJsonFile *file, const ScUrl *start, GError **error)
{
    Layout layout = find_layout(file->text);
    for (Row row; (row = read_row(&layout.at, layout.delimiter)).cells != NULL;) {
        g_auto(GStrv) cells = row.cells;
        const char *cell = layout.column < row.width ? cells[layout.column] : "";
        /* Exports that were joined repeat their header, and a spreadsheet may end in a sum. */
        bool is_label = layout.delimiter != '\0' && !is_address(cell) &&
                        (is_heading(cell) || sc_text_matches(cell, TOTAL));
        if (*cell != '\0' && !is_label && !add_entry(urls, cell, start, error)) {
            g_prefix_error(error, "%s:%u: ", file->path, sc_text_line_at(file->text, row.start));
            return false;
        }
    }
    return true;
}

static bool read_json(GPtrArray *urls, ScJsonFile *file, const ScUrl *start, GError **error)
{
    if (!sc_json_file_parse(file, error))
        return false;
    const cJSON *list = cJSON_IsArray(file->root) ? file->root : sc_json_get(file->root, "urls");
    if (!cJSON_IsArray(list))
        return sc_json_file_fail(
            file, file->root, error,
            "no \"urls\" array; give the file that `sitecheck sitemap` writes, or an array of URLs");
    for (const cJSON *item = list->child; item != NULL; item = item->next) {
        const char *text = cJSON_IsString(item) ? item->valuestring : sc_json_string(item, "url");
        if (text == NULL)
            return sc_json_file_fail(file, item, error,
                                     "an entry must be a string, or an object with \"url\"");
        g_autofree char *entry = g_strstrip(g_strdup(text));
        g_autoptr(GError) cause = NULL;
        if (!add_entry(urls, entry, start, &cause))
            return sc_json_file_fail(file, item, error, "%s", cause->message);
    }
    return true;
}

GPtrArray *sc_url_list_parse(const char *text, const char *path, const ScUrl *start, GError **error)
{
    g_auto(ScJsonFile) file = {.path = path, .text = g_strdup(text)};
    g_autoptr(GPtrArray) urls = g_ptr_array_new_with_free_func((GDestroyNotify)sc_url_free);
    char first = file.text[strspn(file.text, " \t\r\n")];
    bool read = first == '[' || first == '{' ? read_json(urls, &file, start, error)
                                             : read_lines(urls, &file, start, error);
    if (!read || (urls->len == 0 &&
                  !sc_input_fail(error, "%s:1: the list holds no URL; add one URL or path a line", path)))
        return NULL;
    return g_steal_pointer(&urls);
}

GPtrArray *sc_url_list_read(const char *path, const ScUrl *start, GError **error)
{
    g_autofree char *text = sc_text_read_file(path, error);
    return text != NULL ? sc_url_list_parse(text, path, start, error) : NULL;
}
