#include "model/source/map.h"

#include "model/json.h"

#include <string.h>

/* These keep a map of the largest size to a few hundred megabytes of memory, whatever is in it. */
#define MAX_SEGMENTS 16000000
#define MAX_JSON_VALUES 2000000
/* The sum of two fits an int. */
#define MAX_NUMBER (1 << 29)
#define NO_SOURCE (-1)

typedef struct {
    const char *root, *name, *content;
    bool is_ignored;
    char *path; /* The root and the name, once they have been asked for. */
} Source;

typedef struct {
    ScPosition built, original;
    int source;
} Segment;

struct ScSourceMap {
    cJSON *json; /* Holds the strings. */
    GArray *sources;
    GArray *segments; /* In the order of the built file. */
};

static int compare_positions(ScPosition a, ScPosition b)
{
    return a.line != b.line ? a.line - b.line : a.column - b.column;
}

static int by_built_position(gconstpointer a, gconstpointer b)
{
    return compare_positions(((const Segment *)a)->built, ((const Segment *)b)->built);
}

/* Adds the next base 64 VLQ to `*sum`, which must stay a position or an index. */
static bool add_number(const char **at, int *sum)
{
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    gint64 bits = 0;
    for (int shift = 0; shift <= 30 && **at != '\0'; shift += 5) {
        const char *digit = strchr(digits, *(*at)++);
        if (digit == NULL)
            return false;
        bits |= (gint64)((digit - digits) & 31) << shift;
        if (digit - digits >= 32)
            continue;
        gint64 total = *sum + (bits & 1 ? -(bits >> 1) : bits >> 1);
        *sum = (int)CLAMP(total, 0, MAX_NUMBER);
        return *sum == total;
    }
    return false;
}

enum {
    BUILT_COLUMN,
    SOURCE,
    LINE,
    COLUMN,
    NAME,
    FIELD_COUNT
};

/* How many fields it has, or 0 if one is damaged. */
static int read_segment(const char **at, int fields[FIELD_COUNT])
{
    int count = 0;
    for (; **at != '\0' && **at != ',' && **at != ';'; count++) {
        if (count == FIELD_COUNT || !add_number(at, &fields[count]))
            return 0;
    }
    return count;
}

static bool read_mappings(ScSourceMap *map, const char *at, ScPosition offset, int first_source)
{
    int fields[FIELD_COUNT] = {0};
    while (*at != '\0') {
        if (*at == ';') {
            offset = (ScPosition){offset.line + 1, 0};
            fields[BUILT_COLUMN] = 0;
        }
        if (*at == ';' || *at == ',') {
            at++;
            continue;
        }
        int count = read_segment(&at, fields);
        Segment segment = {{offset.line, offset.column + fields[BUILT_COLUMN]},
                           {fields[LINE], fields[COLUMN]},
                           count > COLUMN ? first_source + fields[SOURCE] : NO_SOURCE};
        if ((count != 1 && count <= COLUMN) || segment.source >= (int)map->sources->len ||
            map->segments->len == MAX_SEGMENTS)
            return false;
        g_array_append_val(map->segments, segment);
    }
    return true;
}

static void read_sources(ScSourceMap *map, const cJSON *json)
{
    guint first = map->sources->len;
    const char *root = sc_json_string(json, "sourceRoot");
    const cJSON *contents = sc_json_get(json, "sourcesContent");
    const cJSON *content = cJSON_IsArray(contents) ? contents->child : NULL;
    SC_JSON_EACH (name, sc_json_get(json, "sources")) {
        Source source = {root, cJSON_GetStringValue(name), .content = cJSON_GetStringValue(content)};
        g_array_append_val(map->sources, source);
        content = content != NULL ? content->next : NULL;
    }
    const cJSON *ignored = sc_json_get(json, "ignoreList");
    ignored = ignored != NULL ? ignored : sc_json_get(json, "x_google_ignoreList");
    SC_JSON_EACH (index, ignored) {
        if (cJSON_IsNumber(index) && (guint)index->valueint < map->sources->len - first)
            g_array_index(map->sources, Source, first + (guint)index->valueint).is_ignored = true;
    }
}

static bool read_section(ScSourceMap *map, const cJSON *json, ScPosition offset)
{
    const char *mappings = sc_json_string(json, "mappings");
    if (mappings == NULL || sc_json_int(json, "version") != 3 || MIN(offset.line, offset.column) < 0 ||
        MAX(offset.line, offset.column) > MAX_NUMBER)
        return false;
    /* The last segment of the section before does not reach into this one. */
    g_array_append_val(map->segments, ((Segment){offset, .source = NO_SOURCE}));
    int first_source = (int)map->sources->len;
    read_sources(map, json);
    return read_mappings(map, mappings, offset, first_source);
}

static bool read_sections(ScSourceMap *map)
{
    const cJSON *sections = sc_json_get(map->json, "sections");
    if (!cJSON_IsArray(sections))
        return read_section(map, map->json, (ScPosition){0});
    SC_JSON_EACH (section, sections) {
        const cJSON *offset = sc_json_get(section, "offset");
        ScPosition start = {sc_json_int(offset, "line"), sc_json_int(offset, "column")};
        if (offset == NULL || !read_section(map, sc_json_get(section, "map"), start))
            return false;
    }
    return true;
}

/* cJSON takes 64 bytes for a value that the text spells in two. */
static bool has_too_many_values(const char *text, size_t length)
{
    size_t count = 0;
    bool is_in_string = false;
    for (size_t i = 0; i < length; i++) {
        is_in_string ^= text[i] == '"';
        count += !is_in_string && (text[i] == ',' || text[i] == '[' || text[i] == '{');
        i += text[i] == '\\';
    }
    return count > MAX_JSON_VALUES;
}

static void clear_source(gpointer source)
{
    g_free(((Source *)source)->path);
}

ScSourceMap *sc_source_map_parse(const char *text, size_t length)
{
    if (length > SC_MAX_SOURCE_MAP_BYTES || has_too_many_values(text, length))
        return NULL;
    /* A server may put a line in front that keeps the map from being run as a script. */
    const char *line_end = length > 3 && memcmp(text, ")]}", 3) == 0 ? memchr(text, '\n', length) : NULL;
    size_t skipped = line_end != NULL ? (size_t)(line_end - text) : 0;
    g_autoptr(ScSourceMap) map = g_new(ScSourceMap, 1);
    *map =
        (ScSourceMap){cJSON_ParseWithLength(text + skipped, length - skipped),
                      g_array_new(FALSE, FALSE, sizeof(Source)), g_array_new(FALSE, FALSE, sizeof(Segment))};
    g_array_set_clear_func(map->sources, clear_source);
    if (!read_sections(map))
        return NULL;
    g_array_sort(map->segments, by_built_position);
    return g_steal_pointer(&map);
}

void sc_source_map_free(ScSourceMap *map)
{
    if (map == NULL)
        return;
    g_array_unref(map->segments);
    g_array_unref(map->sources);
    cJSON_Delete(map->json);
    g_free(map);
}

/* The last one that does not start after `built`, or NULL. */
static const Segment *segment_at(const ScSourceMap *map, ScPosition built)
{
    guint low = 0;
    guint high = map->segments->len;
    while (low < high) {
        guint middle = low + (high - low) / 2;
        if (compare_positions(g_array_index(map->segments, Segment, middle).built, built) <= 0)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 ? &g_array_index(map->segments, Segment, low - 1) : NULL;
}

bool sc_source_map_find(const ScSourceMap *map, ScPosition built, ScOriginal *original)
{
    const Segment *segment = MIN(built.line, built.column) >= 0 ? segment_at(map, built) : NULL;
    if (segment == NULL || segment->built.line != built.line || segment->source == NO_SOURCE)
        return false;
    Source *source = &g_array_index(map->sources, Source, segment->source);
    if (source->name == NULL)
        return false;
    if (source->path == NULL)
        source->path = g_build_path("/", source->root != NULL ? source->root : "", source->name, NULL);
    *original = (ScOriginal){source->path, source->content, source->is_ignored, segment->original,
                             .distance = built.column - segment->built.column};
    return true;
}

/* Only comments may follow it. One further up is in a string, or is that of a file which was bundled. */
char *sc_source_map_link(const char *script, size_t length)
{
    static const char name[] = " sourceMappingURL=";
    for (const char *end = script + length; end > script;) {
        const char *start = end;
        while (start > script && start[-1] != '\n')
            start--;
        g_autofree char *line = g_strstrip(g_strndup(start, (gsize)(end - start)));
        const char *found = g_strrstr(line, name);
        if (found != NULL && found - line >= 3 &&
            (g_str_has_prefix(found - 3, "//#") || g_str_has_prefix(found - 3, "//@"))) {
            found += strlen(name);
            return *found != '\0' && strpbrk(found, " \"'`") == NULL ? g_strdup(found) : NULL;
        }
        if (*line != '\0' && !g_str_has_prefix(line, "//"))
            return NULL;
        end = start > script ? start - 1 : script;
    }
    return NULL;
}

ScSourceMap *sc_source_map_from_data_url(const char *url)
{
    const char *comma = strchr(url, ',');
    if (comma == NULL)
        return NULL;
    bool is_base64 = g_strstr_len(url, comma - url, ";base64") != NULL;
    gsize length = 0;
    g_autofree char *text =
        is_base64 ? (char *)g_base64_decode(comma + 1, &length) : g_uri_unescape_string(comma + 1, NULL);
    return text != NULL ? sc_source_map_parse(text, is_base64 ? length : strlen(text)) : NULL;
}
