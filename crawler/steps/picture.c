#include "crawler/steps/picture.h"

#include "model/json.h"

struct ScPicture {
    ScTab *tab;
    ScPictureFunc on_taken;
    void *data;
};

static void on_screenshot(cJSON *result, G_GNUC_UNUSED const char *error, void *data)
{
    const ScPicture *picture = data;
    const char *encoded = sc_json_string(result, "data");
    gsize length = 0;
    guchar *jpeg = encoded != NULL ? g_base64_decode(encoded, &length) : NULL;
    picture->on_taken(jpeg != NULL ? g_bytes_new_take(jpeg, length) : NULL, picture->data);
}

static void on_outlined(G_GNUC_UNUSED cJSON *value, G_GNUC_UNUSED const char *error, void *data)
{
    ScPicture *picture = data;
    sc_tab_photograph(picture->tab, on_screenshot, picture, SC_PICTURE_TIMEOUT_MS);
}

ScPicture *sc_picture_take(ScTab *tab, ScIsolatedWorld *world, const GPtrArray *selectors,
                           ScPictureFunc on_taken, void *data)
{
    ScPicture *picture = g_new(ScPicture, 1);
    *picture = (ScPicture){tab, on_taken, data};
    cJSON *list = cJSON_CreateArray();
    for (guint i = 0; i < selectors->len; i++)
        cJSON_AddItemToArray(list, cJSON_CreateString(selectors->pdata[i]));
    sc_isolated_world_call(world,
                           &(ScScriptCall){"(list) => outlineElements(list)", list, on_outlined, picture});
    return picture;
}

void sc_picture_free(ScPicture *picture)
{
    if (picture != NULL)
        sc_connection_forget(sc_tab_connection(picture->tab), picture);
    g_free(picture);
}
