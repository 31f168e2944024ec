/* Deploying changes a page only if it has a marked form, and never shortens it. */
#include "serve/netlify/forms.h"

#include <stdint.h>

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    g_autoptr(GBytes) page = g_bytes_new(data, size);
    g_autoptr(GHashTable) forms = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    sc_forms_register(forms, page);
    g_autoptr(GBytes) deployed = sc_forms_deploy(page);
    g_assert_true(g_bytes_equal(page, deployed) == (g_hash_table_size(forms) == 0));
    g_assert_cmpuint(g_bytes_get_size(deployed), >=, size);
    g_free(sc_form_name_posted(page));
    return 0;
}
