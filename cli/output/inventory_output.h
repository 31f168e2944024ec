/* Writes an inventory where --output says. Entries wait in a nameless temporary file, so memory stays small,
 * and no file appears or changes before the whole list is known. */
#pragma once

#include "cli/options/options.h"
#include "sitemap/write.h"

typedef struct ScInventoryOutput ScInventoryOutput;

/* An output path that cannot be written is an SC_ERROR_INPUT. Creates neither files nor folders. */
ScInventoryOutput *sc_inventory_output_new(const ScOptions *options, GError **error);
void sc_inventory_output_free(ScInventoryOutput *output);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(ScInventoryOutput, sc_inventory_output_free)

/* For ScJob.on_entry: `data` is the ScInventoryOutput. */
void sc_inventory_output_add(const ScEntry *entry, const char *source, void *data);

/* Writes the file, or an index that names its parts on `origin`. The error is an SC_ERROR_RUN. */
bool sc_inventory_output_commit(ScInventoryOutput *output, const ScInventoryMeta *meta, const char *origin,
                                GError **error);

/* Where the inventory goes, in words. */
char *sc_inventory_output_describe(const ScInventoryOutput *output);
