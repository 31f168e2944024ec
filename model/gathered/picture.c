#include "model/gathered/picture.h"

char *sc_picture_key(const ScRule *rule, const ScFinding *finding)
{
    return g_strconcat(finding->rule, "\n", sc_rule_cause(rule, finding), NULL);
}

ScPicture *sc_picture_new(const char *key, cJSON *aim)
{
    ScPicture *picture = g_new(ScPicture, 1);
    *picture = (ScPicture){
        .key = g_strdup(key), .aim = aim, .marks = g_array_new(FALSE, FALSE, sizeof(ScPictureMark))};
    return picture;
}

static void free_picture(ScPicture *picture)
{
    g_free(picture->key);
    cJSON_Delete(picture->aim);
    cJSON_Delete(picture->frame);
    g_bytes_unref(picture->jpeg);
    g_array_unref(picture->marks);
    g_free(picture);
}

GPtrArray *sc_pictures_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)free_picture);
}

ScPicture *sc_pictures_find(const GPtrArray *pictures, const char *key, bool of_reference)
{
    for (guint i = pictures != NULL ? pictures->len : 0; i-- > 0;) {
        ScPicture *picture = pictures->pdata[i];
        if (picture->jpeg != NULL && picture->of_reference == of_reference && g_str_equal(picture->key, key))
            return picture;
    }
    return NULL;
}

void sc_pictures_move(GPtrArray **from, GPtrArray **to)
{
    if (*to == NULL)
        *to = g_steal_pointer(from);
    else if (*from != NULL)
        g_ptr_array_extend_and_steal(*to, g_steal_pointer(from));
}
