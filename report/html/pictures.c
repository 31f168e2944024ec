/* The HTML report's pictures of a cause: production beside the preview, with the place marked on each. */
#include "report/html/parts.h"

#include "model/each.h"

/* A third more once encoded, which keeps the file under 10 MB. */
#define MAX_PICTURE_BYTES 4000000

bool sc_html_has_pictures(const ScReport *report, const ScCause *cause)
{
    for (guint i = 0; i < cause->findings->len; i++) {
        ScPicturePair pair = sc_report_pictures(report, cause->findings->pdata[i]);
        if (pair.own != NULL || pair.reference != NULL)
            return true;
    }
    return false;
}

static void put_marks(FILE *out, const GArray *marks, const char *kind)
{
    SC_EACH (const ScPictureMark, mark, marks)
        sc_escape_html(out, "<rect class=\"%s\" x=\"%u\" y=\"%u\" width=\"%u\" height=\"%u\" rx=\"3\"/>",
                       kind, (unsigned)mark->x, (unsigned)mark->y, (unsigned)mark->width,
                       (unsigned)mark->height);
}

static void put_side(const ScHtml *html, const ScPicture *picture, const ScPicture *other, const char *page)
{
    if (picture == NULL)
        return;
    FILE *out = html->out;
    const char *site = picture->of_reference                    ? "Production"
                       : html->report->run->compare_url != NULL ? "Preview"
                                                                : "Screenshot";
    unsigned width = (unsigned)picture->width;
    unsigned height = (unsigned)picture->height;
    g_autofree char *encoded =
        g_base64_encode(g_bytes_get_data(picture->jpeg, NULL), g_bytes_get_size(picture->jpeg));
    sc_escape_html(out, "<div class=\"side %s\">", picture->of_reference ? "production" : "preview");
    if (html->report->run->compare_url != NULL || picture->after_steps)
        sc_escape_html(out, "<span class=\"site\">%s%s</span>", site,
                       picture->after_steps ? ", after the steps" : "");
    sc_escape_html(
        out,
        "<div class=\"shot\"><img alt=\"%s of %s\" width=\"%u\" height=\"%u\" src=\"data:image/jpeg;base64,",
        site, page, width, height);
    (void)fputs(encoded, out);
    sc_escape_html(out, "\"><svg viewBox=\"0 0 %u %u\" aria-hidden=\"true\">", width, height);
    /* Where one site has no such element, its place is marked there with dashes. */
    bool is_absent = picture->marks->len == 0 && other != NULL;
    put_marks(out, (is_absent ? other : picture)->marks, "halo");
    put_marks(out, (is_absent ? other : picture)->marks, is_absent ? "ghost" : "mark");
    sc_escape_html(out, "</svg></div></div>");
}

static size_t size_of(const ScPicture *picture)
{
    return picture != NULL ? g_bytes_get_size(picture->jpeg) : 0;
}

static const char *caption_of(ScScreen screen)
{
    if (screen.width_px == 0)
        return screen.is_dark ? " in dark mode" : "";
    return screen.width_px == SC_PHONE_WIDTH_PX ? " at a phone's width" : " at a tablet's width";
}

static void put_pair(ScHtml *html, const ScCause *cause, const ScPicturePair *pair)
{
    g_autofree char *page = sc_html_page_label(pair->result->page->url);
    html->picture_bytes += size_of(pair->own) + size_of(pair->reference);
    sc_escape_html(html->out,
                   "<figure class=\"pictures\" data-cause=\"%s\" "
                   "data-page=\"%u\"><figcaption><span><samp>%s</samp>%s</span>"
                   "</figcaption><div class=\"stage\">",
                   (const char *)g_hash_table_lookup(html->anchors, cause), pair->result->index, page,
                   caption_of((pair->own != NULL ? pair->own : pair->reference)->screen));
    if (html->picture_bytes <= MAX_PICTURE_BYTES) {
        put_side(html, pair->reference, pair->own, page);
        put_side(html, pair->own, pair->reference, page);
    } else {
        sc_escape_html(html->out,
                       "<p class=\"rest\">Its pictures were left out, to keep this file small.</p>");
    }
    sc_escape_html(html->out, "</div></figure>\n");
}

void sc_html_put_pictures(ScHtml *html, const ScCause *cause)
{
    const ScPageResult *last = NULL;
    for (guint i = 0; i < cause->findings->len; i++) {
        ScPicturePair pair = sc_report_pictures(html->report, cause->findings->pdata[i]);
        if ((pair.own == NULL && pair.reference == NULL) || pair.result == last)
            continue;
        put_pair(html, cause, &pair);
        last = pair.result;
    }
}
