#include "engine/saved_records.h"

static void add(cJSON *line, const char *name, const ScFacts *facts)
{
    if (facts != NULL)
        cJSON_AddItemReferenceToObject(line, name, facts->record);
}

void sc_engine_save_records(ScEngine *engine, const ScPairing *pairing)
{
    const char *path = engine->job->records_file;
    if (path == NULL)
        return;
    /* A record has all that a page said, with no secret taken out. */
    if (engine->run->secrets->len > 0) {
        sc_engine_stop(engine, "a run with credentials saves no records; unset SITECHECK_RECORDS");
        return;
    }
    g_autoptr(cJSON) line = cJSON_CreateObject();
    add(line, "preview", pairing->preview);
    add(line, "reference", pairing->reference);
    add(line, "previewAgain", pairing->preview_again);
    add(line, "referenceAgain", pairing->reference_again);
    add(line, "previewOnPhone", pairing->preview_on_phone);
    add(line, "referenceOnPhone", pairing->reference_on_phone);
    g_autofree char *text = cJSON_PrintUnformatted(line);
    FILE *file = fopen(path, "ae");
    bool is_written = file != NULL && fprintf(file, "%s\n", text) > 0;
    if (file == NULL || fclose(file) != 0 || !is_written)
        sc_engine_stop(engine, "could not write to %s, which SITECHECK_RECORDS names", path);
}
