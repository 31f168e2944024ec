/* The kinds of action that are tried on a sample of the controls that are listed for them. */
#include "explorer/action_kind.h"

extern const ScActionKind sc_kind_press, sc_kind_type, sc_kind_choose, sc_kind_submit;

const ScActionKind sc_kind_press = {SC_VERB_PRESS, SC_USE_PRESS, .is_limited = true, .on_both_sites = true,
                                    .choose = sc_choose_sample};

const ScActionKind sc_kind_type = {SC_VERB_TYPE,          SC_USE_SEARCH,       .is_limited = true,
                                   .on_both_sites = true, .spoils_page = true, .choose = sc_choose_sample};

const ScActionKind sc_kind_choose = {SC_VERB_CHOOSE,        SC_USE_CHOICE,       .is_limited = true,
                                     .on_both_sites = true, .spoils_page = true, .choose = sc_choose_sample};

const ScActionKind sc_kind_submit = {SC_VERB_SUBMIT,        SC_USE_FORM,         .is_limited = true,
                                     .on_both_sites = true, .spoils_page = true, .choose = sc_choose_sample};
