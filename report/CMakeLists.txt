sc_library(report sc_model PkgConfig::XML)
