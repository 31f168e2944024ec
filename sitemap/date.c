#include "sitemap/date.h"

#include "model/text.h"

#include <curl/curl.h>
#include <string.h>

#define MAX_DATE_BYTES 64
#define DAY_BYTES strlen("2026-05-01")
#define MINUTE_BYTES strlen("2026-05-01T10:30")
#define MONTH "(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\\.?"
#define DAY "\\d\\d?(st|nd|rd|th|\\.)?"

/* Whether `*text` starts with `shape`, in which 0 is any digit. If so, moves past it. */
static bool take(const char **text, const char *shape)
{
    size_t i = 0;
    for (; shape[i] != '\0'; i++) {
        if (shape[i] == '0' ? !g_ascii_isdigit((*text)[i]) : (*text)[i] != shape[i])
            return false;
    }
    *text += i;
    return true;
}

/* GLib reads far more of ISO 8601 than the W3C profile allows, so the shape is checked apart. */
static bool has_w3c_shape(const char *at)
{
    if (!take(&at, "0000-00-00T00:00")) {
        bool is_day = take(&at, "0000-00-00") || take(&at, "0000-00") || take(&at, "0000");
        return is_day && *at == '\0';
    }
    if (take(&at, ":00") && take(&at, ".0"))
        at += strspn(at, G_CSET_DIGITS);
    return (take(&at, "Z") || take(&at, "+00:00") || take(&at, "-00:00")) && *at == '\0';
}

static char *with_seconds(const char *text)
{
    GString *whole = g_string_new(text);
    if (whole->len >= MINUTE_BYTES && text[MINUTE_BYTES - 3] == ':' && text[MINUTE_BYTES] != ':')
        g_string_insert(whole, (gssize)MINUTE_BYTES, ":00");
    return g_string_free(whole, FALSE);
}

/* GLib reads only whole moments, and lets second 60 and a zone of 24 hours pass. */
static bool exists(const char *w3c, size_t length)
{
    char midnight[] = "0000-01-01T00:00:00Z";
    g_autofree char *whole = length > DAY_BYTES ? with_seconds(w3c) : NULL;
    memcpy(midnight, w3c, MIN(length, DAY_BYTES));
    g_autoptr(GDateTime) moment = g_date_time_new_from_iso8601(whole != NULL ? whole : midnight, NULL);
    return moment != NULL && ABS(g_date_time_get_utc_offset(moment)) < G_TIME_SPAN_DAY &&
           (whole == NULL || whole[MINUTE_BYTES + 1] < '6');
}

char *sc_date_w3c(const char *text)
{
    size_t length = text != NULL ? strlen(text) : 0;
    bool is_date = length > 0 && length <= MAX_DATE_BYTES && has_w3c_shape(text) && exists(text, length);
    return is_date ? g_strdup(text) : NULL;
}

static char *format_moment(GDateTime *moment, const char *format)
{
    g_autofree char *text = moment != NULL ? g_date_time_format(moment, format) : NULL;
    return sc_date_w3c(text);
}

static char *from_iso8601(const char *text)
{
    g_autofree char *whole = with_seconds(text);
    g_autofree char *joined = sc_text_replace(whole, " UTC", "Z");
    g_autofree char *ahead = sc_text_replace(joined, " +", "+");
    g_autofree char *tight = sc_text_replace(ahead, " -", "-");
    g_autoptr(GDateTime) zoned = g_date_time_new_from_iso8601(tight, NULL);
    if (zoned != NULL)
        return format_moment(zoned, g_date_time_get_utc_offset(zoned) == 0 ? "%FT%TZ" : "%FT%T%:z");
    /* Without a zone, only the day is known. */
    g_autoptr(GTimeZone) utc = g_time_zone_new_utc();
    g_autoptr(GDateTime) local = g_date_time_new_from_iso8601(tight, utc);
    return format_moment(local, "%F");
}

static char *from_rfc822(const char *text)
{
    time_t seconds = curl_getdate(text, NULL);
    g_autoptr(GDateTime) moment = seconds != -1 ? g_date_time_new_from_unix_utc(seconds) : NULL;
    return format_moment(moment, strchr(text, ':') != NULL ? "%FT%TZ" : "%F");
}

char *sc_date_from_feed(const char *text)
{
    if (text == NULL || strlen(text) > MAX_DATE_BYTES)
        return NULL;
    char *date = sc_date_w3c(text);
    if (date == NULL)
        date = from_iso8601(text);
    return date != NULL ? date : from_rfc822(text);
}

/* GDate would guess a missing year and the order of day and month, so it only gets what leaves no doubt. */
static bool names_one_day(const char *text)
{
    return sc_text_matches(text, "^(\\d{4}[-/.]\\d\\d?[-/.]\\d\\d?|\\d{8})$") ||
           sc_text_matches(text, "^([a-z]+,? )?(" MONTH " " DAY "|" DAY "[- ]" MONTH "),?[- ]\\d{4}$");
}

char *sc_date_from_user(const char *text)
{
    char *w3c = sc_date_w3c(text);
    if (w3c != NULL || text == NULL)
        return w3c;
    if (!names_one_day(text))
        return strchr(text, ':') != NULL ? sc_date_from_feed(text) : NULL;
    GDate day;
    g_date_clear(&day, 1);
    g_date_set_parse(&day, text);
    if (!g_date_valid(&day))
        return NULL;
    return g_strdup_printf("%04d-%02d-%02d", g_date_get_year(&day), g_date_get_month(&day),
                           g_date_get_day(&day));
}

char *sc_date_for_schema(const char *w3c)
{
    if (w3c == NULL || strlen(w3c) < DAY_BYTES)
        return NULL;
    /* XML Schema knows no zone beyond 14 hours. */
    const char *zone = w3c + strlen(w3c) - strlen("14:00");
    bool fits = strlen(w3c) == DAY_BYTES || g_str_has_suffix(w3c, "Z") || strcmp(zone, "14:00") <= 0;
    return fits ? with_seconds(w3c) : g_strndup(w3c, DAY_BYTES);
}
