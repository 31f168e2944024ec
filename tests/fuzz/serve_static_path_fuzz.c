/* No request maps to a file outside the folder, or redirects to another host. The folder is this one, so the
 * rest of the source tree lies outside it. */
#include "serve/route.h"

#include <stdint.h>
#include <stdlib.h>

#define RULES "/r/* /:splat 200\n/u/* /../:splat 200\n/q f=:f /:f 404\n/m/* /:splat 302\n"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    /* A byte from 128 to 223 stands for a whole token, so that the fuzzer soon finds paths that exist. */
    static const char *const tokens[] = {"../",
                                         "%2e%2e/",
                                         "..%2f",
                                         "CMakeLists.txt",
                                         "serve_static_path_fuzz.c",
                                         "fuzz/",
                                         "r/",
                                         "u/",
                                         "q?f=",
                                         "m/",
                                         ".netlify/images?url=",
                                         "%00",
                                         "%25"};
    g_autoptr(GString) target = g_string_new("/");
    for (size_t i = 0; i < size; i++) {
        if (data[i] >= 128 && data[i] < 224)
            g_string_append(target, tokens[data[i] % G_N_ELEMENTS(tokens)]);
        else
            g_string_append_c(target, (char)data[i]);
    }
    g_auto(GStrv) parts = g_strsplit(target->str, "?", 2);

    g_autoptr(ScFolder) folder = sc_folder_open(SC_SOURCE_DIR "/tests/fuzz", NULL, NULL);
    folder->files.is_netlify_site = size % 2 == 0;
    g_autofree char *inside = g_strconcat(folder->files.root, "/", NULL);
    sc_redirects_read_lines(folder->redirects, RULES, (ScRuleFile){"_redirects", folder->warnings});
    g_auto(ScRoute) route =
        sc_static_route(folder, &(ScServerRequest){.method = "GET", .path = parts[0], .query = parts[1]});
    g_autofree char *real = route.file != NULL ? realpath(route.file, NULL) : NULL;
    g_assert_true(route.file == NULL || g_str_has_prefix(real, inside));
    g_assert_true(route.location == NULL || (route.location[0] == '/' && route.location[1] != '/'));
    return 0;
}
