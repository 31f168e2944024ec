#include "sitemap/date.h"

#include <glib.h>

static const struct {
    char *(*convert)(const char *text);
    const char *text;
    const char *expected;
} cases[] = {
    {sc_date_w3c, "2026", "2026"},
    {sc_date_w3c, "2026-05", "2026-05"},
    {sc_date_w3c, "2026-05-01T10:30+02:00", "2026-05-01T10:30+02:00"},
    {sc_date_w3c, "2026-05-01T10:30:45.123Z", "2026-05-01T10:30:45.123Z"},
    {sc_date_w3c, "2026-02-30", NULL},
    {sc_date_w3c, "0000-00-00", NULL},
    {sc_date_w3c, "2026-05-01T25:00Z", NULL},
    {sc_date_w3c, "2026-05-01T10:30:45", NULL},
    {sc_date_w3c, "2026-05-01 10:30:45Z", NULL},
    {sc_date_w3c, "", NULL},
    {sc_date_w3c, "2026-13", NULL},
    {sc_date_w3c, "2026-05-01T10:60Z", NULL},
    {sc_date_w3c, "2026-05-01T10:30:60Z", NULL},
    {sc_date_w3c, "2026-05-01T10:30:00+24:00", NULL},
    {sc_date_from_feed, "Fri, 01 May 2026 23:30:00 -0100", "2026-05-02T00:30:00Z"},
    {sc_date_from_feed, "1 May 26 10:30 EST", "2026-05-01T15:30:00Z"},
    {sc_date_from_feed, "2026-05-01T10:30:45+0200", "2026-05-01T10:30:45+02:00"},
    {sc_date_from_feed, "yesterday", NULL},
    {sc_date_from_user, "2026-05-01 10:30:45 +0200", "2026-05-01T10:30:45+02:00"},
    {sc_date_from_user, "2026-05-01 10:30:45 UTC", "2026-05-01T10:30:45Z"},
    {sc_date_from_user, "2026-05-01 10:30", "2026-05-01"},
    {sc_date_from_user, "2026/5/1", "2026-05-01"},
    {sc_date_from_user, "20260501", "2026-05-01"},
    {sc_date_from_user, "January 2, 2026", "2026-01-02"},
    {sc_date_from_user, "2nd Jan 2026", "2026-01-02"},
    {sc_date_from_user, "02-Jan-2026", "2026-01-02"},
    {sc_date_from_user, "Friday, January 2, 2026", "2026-01-02"},
    {sc_date_from_user, "2026/13/05", NULL},
    {sc_date_from_user, "Week 2 2026", NULL},
    {sc_date_from_user, "01/05/2026", NULL},
    {sc_date_from_user, "01/05/2026 10:30", NULL},
    {sc_date_from_user, "May 1", NULL},
    {sc_date_for_schema, "2026-05", NULL},
    {sc_date_for_schema, "2026-05-01", "2026-05-01"},
    {sc_date_for_schema, "2026-05-01T10:30Z", "2026-05-01T10:30:00Z"},
    {sc_date_for_schema, "2026-05-01T10:30:00+15:00", "2026-05-01"},
    {sc_date_for_schema, "2026-05-01T10:30:00-14:00", "2026-05-01T10:30:00-14:00"},
};

static void test_conversions(void)
{
    for (size_t i = 0; i < G_N_ELEMENTS(cases); i++) {
        g_autofree char *date = cases[i].convert(cases[i].text);
        g_test_message("%s", cases[i].text);
        g_assert_cmpstr(date, ==, cases[i].expected);
    }
}

int main(int argc, char **argv)
{
    g_test_init(&argc, &argv, NULL);
    g_test_add_func("/date/conversions", test_conversions);
    return g_test_run();
}
