sc_library(report sc_model PkgConfig::XML)
sc_embed(sc_report sc_html_style html/report.css)
sc_embed(sc_report sc_html_script html/report.js)
