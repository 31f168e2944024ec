sc_library(model PkgConfig::YAJL)
