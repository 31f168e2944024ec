sc_library(checks sc_model m)
