sc_library(report sc_model PkgConfig::XML)
sc_embed(sc_report sc_html_style html/css/page.css html/css/causes.css html/css/pictures.css html/css/media.css)
sc_embed(sc_report sc_html_script html/js/data.js html/js/lists.js html/js/pictures.js html/js/accept.js
         html/js/filters.js html/js/main.js)
