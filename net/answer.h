/* What libcurl received, as an ScResponse. */
#pragma once

#include "model/response.h"

#include <curl/curl.h>

/* 0 until a status line has arrived. */
int sc_answer_status(CURL *easy);

/* Fills in all but the URL and the body of a new `response`. `headers` are those of sc_headers_take_line. */
void sc_answer_read(ScResponse *response, CURL *easy, CURLcode result, const GPtrArray *headers);
