sc_library(net sc_model PkgConfig::UV PkgConfig::CURL)
