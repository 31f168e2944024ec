#include "cli/options/options.h"

ScOptions *sc_options_new(ScCommand command)
{
    ScOptions *options = g_new0(ScOptions, 1);
    options->command = command;
    options->strings = g_string_chunk_new(0);
    options->lists = g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_array_unref);
    options->job.site.credentials = sc_credentials_new();
    options->job.reference.credentials = sc_credentials_new();
    return options;
}

void sc_options_free(ScOptions *options)
{
    if (options == NULL)
        return;
    g_string_chunk_free(options->strings);
    g_hash_table_unref(options->lists);
    g_free(options->text);
    g_strfreev(options->arguments);
    sc_recording_free(options->job.login.recording);
    g_clear_pointer(&options->job.journeys, g_ptr_array_unref);
    sc_url_free(options->job.site.url);
    sc_url_free(options->job.reference.url);
    sc_url_free(options->job.base_url);
    sc_credentials_free(options->job.site.credentials);
    sc_credentials_free(options->job.reference.credentials);
    g_free(options);
}
