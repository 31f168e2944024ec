#include "model/source/names.h"

#include "model/text.h"

#include <string.h>

/* As in webpack://@acme/shop/./src/a.js, webpack:///src/a.js and turbopack:///[project]/a.js. */
#define BUNDLER_PREFIX "^(?!https?:|file:)[a-z][a-z-]+://(.*?/(?=\\.\\.?/)|[^/]*/+(\\[project\\]/)?)"
/* A shop has pages and components about vendors, so only the names of folders and chunks for libraries count.
 */
#define FOREIGN \
    "(^|/)(node_modules|bower_components|\\.yarn)/|^/?((assets|static|js)/)*vendor/" \
    "|/(?-i:vendors?)([-.~][\\w.~-]+)\\.m?js$|^$|^<|^(vite|rolldown)[/:]" \
    "|(^|/)(\\(?webpack\\)?/(runtime|bootstrap|buildin)|\\[(turbopack|next)\\]|@vite/|@react-refresh|@id/)"

static char *without_dots(const char *path)
{
    g_autofree char *whole = g_canonicalize_filename(path, "/");
    return g_strdup(whole + strspn(whole, "/"));
}

char *sc_source_path(const char *source, const ScUrl *base)
{
    g_autofree char *name = g_utf8_make_valid(source, (gssize)strcspn(source, "?"));
    g_autofree char *bare = g_regex_replace_literal(sc_text_regex(BUNDLER_PREFIX), name, -1, 0, "", 0, NULL);
    if (bare == NULL || *name == '\0')
        return g_strdup("");
    if (!g_str_equal(bare, name))
        return without_dots(bare);
    if (g_str_has_prefix(name, "file://"))
        return sc_url_decode(name + strlen("file://"));
    if (*name == '/' || *name == '<' || sc_url_text_is_absolute(name))
        return g_steal_pointer(&name);
    g_autofree char *address = sc_url_decode(base->path);
    g_autofree char *folder = g_path_get_dirname(address);
    g_autofree char *joined = g_build_filename(folder, name, NULL);
    char *path = without_dots(joined);
    /* Vite serves what is outside its root by its absolute path. */
    if (g_str_has_prefix(path, "@fs/"))
        memmove(path, path + strlen("@fs"), strlen(path) - strlen("@fs") + 1);
    return path;
}

bool sc_source_is_foreign(const char *name)
{
    return sc_text_matches(name, FOREIGN);
}
