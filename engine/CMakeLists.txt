sc_library(engine sc_crawler sc_checks sc_sitemap sc_serve)
