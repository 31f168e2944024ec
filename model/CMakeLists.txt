sc_library(model)
