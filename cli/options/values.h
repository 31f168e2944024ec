/* The ScOptionSetters that turn an option's text into a field of ScOptions, grouped by the field's type. */
#pragma once

#include "cli/options/spec.h"

/* bool */
ScOptionSetter sc_option_set_flag, sc_option_set_device;
/* unsigned */
ScOptionSetter sc_option_set_count, sc_option_set_choices;
/* int */
ScOptionSetter sc_option_set_port, sc_option_set_timeout;
/* gint64 */
ScOptionSetter sc_option_set_duration;
/* char * */
ScOptionSetter sc_option_set_text, sc_option_set_path, sc_option_set_host_name;
/* char **, added to */
ScOptionSetter sc_option_set_list, sc_option_set_glob, sc_option_set_cdp_url, sc_option_set_ignore,
    sc_option_set_severity, sc_option_set_origin;
/* ScUrl *, ScShard, ScSeverity and ScListingFormat */
ScOptionSetter sc_option_set_url, sc_option_set_shard, sc_option_set_fail_on, sc_option_set_listing_format;
/* ScJobSite, from a URL or a build folder; and ScLogin */
ScOptionSetter sc_option_set_site, sc_option_set_login;
/* GPtrArray * of ScRecording, added to */
ScOptionSetter sc_option_set_journey;
