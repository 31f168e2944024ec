sc_library(sitemap sc_net sc_model PkgConfig::XML PkgConfig::ZLIB)
