/* The sections of a page record, and the members of ScFacts that each is read into. */
#pragma once

#include "model/record/fields.h"

extern const ScField sc_sections[];

/* For sc_fields_to_json: the fields of ScHop, ScResource, ScHeldWrite, ScLogEntry and ScThrow. */
extern const ScField sc_hop_fields[], sc_resource_fields[], sc_held_write_fields[], sc_log_entry_fields[],
    sc_throw_fields[];

/* By ScFailure. */
extern const char *const sc_failure_names[];

/* Reads `value` as the section `name`. One that is not known is ignored. */
void sc_section_read(ScReader *reader, const char *name, cJSON *value);

/* A JSON array of the gatherers to run: those that the crawl needs, and those in `wanted`. NULL wants all. */
cJSON *sc_sections_to_gather(const char *const *wanted);
