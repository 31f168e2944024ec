/* The forms that are marked for Netlify in a build's HTML, and what deploying does to them. */
#pragma once

#include <glib.h>
#include <stdbool.h>

/* Adds the name of each marked form to `forms`, with a value that is not NULL if the form has an action. */
void sc_forms_register(GHashTable *forms, GBytes *html);

/* The page as it is deployed: each marked form has lost its mark, and has a hidden field form-name. */
GBytes *sc_forms_deploy(GBytes *html);

/* The field form-name of a POST's body, URL-encoded or multipart. Or NULL. */
char *sc_form_name_posted(GBytes *body);
