/* The sections of a page record, and the members of ScFacts that each is read into. */
#pragma once

#include "model/record/fields.h"

extern const ScField sc_sections[];

/* For sc_fields_to_json: the fields of ScHop, ScResource, ScHeldWrite, ScLogEntry and ScThrow. */
extern const ScField sc_hop_fields[], sc_input_fields[], sc_resource_fields[], sc_held_write_fields[],
    sc_log_entry_fields[], sc_throw_fields[];

/* By ScFailure. */
extern const char *const sc_failure_names[];

/* Reads `value` as the section `name`. A list that has no row in sc_sections is one of ScElement. */
void sc_section_read(ScReader *reader, const char *name, cJSON *value);

/* exploration.c has the section of controls, actions and outcomes. The names are by ScAskedFor. */
extern const ScField sc_exploration_fields[];
extern const char *const sc_asked_for_names[];

/* look.c reads what inject/look/ sends, part by part, and gives the look of a state its `arrival`. */
void sc_record_read_look(ScFacts *facts, const char *name, cJSON *part);
void sc_record_link_look(ScFacts *state);

/* In list_fields.c. */
extern const ScField sc_lists_fields[], sc_chart_fields[];
