/* Any source map can be read, and asked about any position of a script or a stylesheet. */
#include "model/source/declaration.h"
#include "model/source/names.h"

#include <stdint.h>

#define LINES 3
#define COLUMNS 24

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autofree char *link = sc_source_map_link((const char *)data, size);
    sc_source_map_free(link != NULL ? sc_source_map_from_data_url(link) : NULL);
    g_autoptr(ScSourceMap) map = sc_source_map_parse((const char *)data, size);
    g_autoptr(ScUrl) base = sc_url_parse("http://shop.example/assets/app.js.map");
    for (int i = 0; map != NULL && i < LINES * COLUMNS; i++) {
        ScDeclaration declaration = {"color", "red", {i / COLUMNS, i % COLUMNS}, {i / COLUMNS, 0}};
        ScOriginal original;
        if (!sc_declaration_find(map, &declaration, &original) &&
            !sc_source_map_find(map, declaration.position, &original))
            continue;
        g_assert_cmpint(MIN(original.position.line, original.position.column), >=, 0);
        g_autofree char *path = sc_source_path(original.source, base);
        sc_source_is_foreign(path);
    }
    return 0;
}
