/* The kinds of step. Each leaves the page alive for the next. */
#pragma once

#include "browser/visit/step.h"

/* Starts to load its argument (ScUrl), or else the visit's page. Every visit has one. */
extern const ScStepKind sc_step_load;

/* Waits until the page has finished drawing, or has ended. */
extern const ScStepKind sc_step_settle;

/* Describes a settled page. Without an argument that gives the visit's facts; with an ScVariant, it adds one
 * of their `states`. */
extern const ScStepKind sc_step_gather;

/* Takes the pictures that the load's `plan_picture` asks for, of the state that was gathered last. */
extern const ScStepKind sc_step_picture;

/* Gives the window the screen of its argument (ScScreen), or else the run's own, and lets the page settle. */
extern const ScStepKind sc_step_set_screen;
/* The same for the window of an ScVariant that actions lead to. */
extern const ScStepKind sc_step_resize;

/* Runs axe-core on the state that was gathered last. */
extern const ScStepKind sc_step_axe;

/* Gives each ScThrow of an inline script its `code`. */
extern const ScStepKind sc_step_inline_throws;

/* Measures how a gathered page is drawn; with the pass phone, also in a narrow window. */
extern const ScStepKind sc_step_look;

/* A whole visit: loads the page on the first screen of its argument (ScScreens), and measures it on each. */
extern const ScStepKind sc_step_look_on_screens;

/* Like sc_step_look, for the state that sc_step_gather has just added. */
extern const ScStepKind sc_step_look_at_state;

/* Adds the controls of a working page to its record. */
extern const ScStepKind sc_step_list_controls;
/* In a window that has since been narrowed, adds those that only it shows. */
extern const ScStepKind sc_step_list_phone_controls;

/* Adds the settled page to the `states` of the visit's facts, with its argument (ScVariant) and what every
 * pass that is on needs. sc_audit_page judges each state, and its findings get the variant's steps. */
extern const ScStepKind sc_step_audit_state;

/* A shortcut, and only for the last step: stops the page, so that it can stay while the tab is cleaned. */
extern const ScStepKind sc_step_stop_page;

#define SC_FACTS_SESSION "session"

/* Adds SC_FACTS_SESSION to a gathered page, if the run has a session to keep. With any argument, it gives the
 * proof of --signed-in some time to appear. */
extern const ScStepKind sc_step_session_signs;
