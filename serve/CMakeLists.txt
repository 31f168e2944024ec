sc_library(serve sc_model PkgConfig::UV PkgConfig::MHD)
