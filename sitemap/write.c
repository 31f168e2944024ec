#include "sitemap/write.h"

#include "model/url.h"
#include "sitemap/date.h"
#include "sitemap/protocol.h"

#include <cJSON.h>
#include <string.h>

#define XML_DECLARATION "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
#define NAMESPACE "xmlns=\"http://www.sitemaps.org/schemas/sitemap/0.9\""
/* Room for the declaration and the root's tags. */
#define FRAME_BYTES 256

const char sc_json_tail[] = "\n  ]\n}\n";
const char sc_xml_head[] = XML_DECLARATION "<urlset " NAMESPACE ">\n";
const char sc_xml_tail[] = "</urlset>\n";

/* Building a cJSON tree for each of a million entries would take longer than reading them. */
static void append_json(GString *out, const char *before, const char *text)
{
    size_t start = g_string_append(out, before)->len;
    if (text == NULL) {
        g_string_append(out, "null");
        return;
    }
    cJSON value = {.type = cJSON_String, .valuestring = (char *)text};
    size_t room = strlen(text) * strlen("\\u0000") + 16;
    g_string_set_size(out, start + room);
    cJSON_PrintPreallocated(&value, out->str + start, (int)room, false);
    g_string_truncate(out, start + strlen(out->str + start));
}

static void append_number(GString *out, const char *before, size_t number)
{
    char digits[24] = "0";
    if (number > 0)
        g_snprintf(digits, sizeof digits, "%zu", number);
    g_string_append(g_string_append(out, before), digits);
}

void sc_write_json_head(GString *out, const ScInventoryMeta *meta)
{
    append_json(out, "{\n  \"meta\": {\"start_url\": ", meta->start_url);
    append_json(out, ", \"source\": ", meta->source);
    append_number(out, ", \"count\": ", meta->count);
    g_string_append_printf(out, ", \"truncated\": %s},\n  \"urls\": [", meta->truncated ? "true" : "false");
}

void sc_write_json_entry(GString *out, const ScEntry *entry, const char *source, bool is_first)
{
    g_string_append(out, is_first ? "\n" : ",\n");
    append_json(out, "    {\"url\": ", entry->url);
    append_json(out, ", \"final_url\": ", entry->final_url);
    if (entry->status > 0)
        append_number(out, ", \"status\": ", (size_t)entry->status);
    else
        append_json(out, ", \"status\": ", NULL);
    append_json(out, ", \"source\": ", source);
    append_number(out, ", \"depth\": ", entry->depth);
    append_json(out, ", \"lastmod\": ", entry->lastmod);
    append_json(out, ", \"title\": ", entry->title);
    g_string_append_c(out, '}');
}

void sc_write_text_entry(GString *out, const ScEntry *entry)
{
    g_string_append_c(g_string_append(out, entry->url), '\n');
}

char *sc_write_strict_url(const char *href)
{
    const char *local = sc_url_text_local(href);
    GString *strict = g_string_new_len(href, (gssize)(strlen(href) - strlen(local)));
    for (const char *at = local; *at != '\0'; at++) {
        bool is_stray = *at == '%' && !(g_ascii_isxdigit(at[1]) && g_ascii_isxdigit(at[2]));
        if (is_stray || !g_ascii_isgraph(*at) || strchr("\"<>[\\]^`{|}", *at) != NULL)
            g_string_append_printf(strict, "%%%02X", (unsigned char)*at);
        else
            g_string_append_c(strict, *at);
    }
    return g_string_free(strict, FALSE);
}

static void append_element(GString *out, const char *name, const char *text)
{
    g_autofree char *escaped = g_markup_escape_text(text, -1);
    g_string_append_printf(out, "<%s>%s</%s>", name, escaped, name);
}

void sc_write_xml_entry(GString *out, const ScEntry *entry)
{
    g_autofree char *loc = sc_write_strict_url(entry->url);
    g_autofree char *lastmod = sc_date_for_schema(entry->lastmod);
    g_string_append(out, "  <url>");
    append_element(out, "loc", loc);
    if (lastmod != NULL)
        append_element(out, "lastmod", lastmod);
    g_string_append(out, "</url>\n");
}

unsigned sc_split_place(ScSplit *split, size_t entry_bytes)
{
    if (split->parts == 0 || split->urls == SC_MAX_SITEMAP_URLS ||
        split->bytes + entry_bytes > SC_MAX_SITEMAP_BYTES - FRAME_BYTES)
        *split = (ScSplit){.parts = split->parts + 1};
    split->urls++;
    split->bytes += entry_bytes;
    return split->parts;
}

char *sc_split_part_name(const char *file_name, unsigned part)
{
    const char *dot = strrchr(file_name, '.');
    int stem = (int)(dot != NULL && dot != file_name ? (size_t)(dot - file_name) : strlen(file_name));
    return g_strdup_printf("%.*s-%u%s", stem, file_name, part, file_name + stem);
}

void sc_write_xml_index(GString *out, const char *origin, const char *file_name, unsigned count)
{
    g_string_append(out, XML_DECLARATION "<sitemapindex " NAMESPACE ">\n");
    for (unsigned part = 1; part <= count; part++) {
        g_autofree char *name = sc_split_part_name(file_name, part);
        g_autofree char *escaped = g_uri_escape_string(name, NULL, false);
        g_autofree char *loc = g_strconcat(origin, "/", escaped, NULL);
        g_string_append(out, "  <sitemap>");
        append_element(out, "loc", loc);
        g_string_append(out, "</sitemap>\n");
    }
    g_string_append(out, "</sitemapindex>\n");
}
