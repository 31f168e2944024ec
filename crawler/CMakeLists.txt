sc_library(crawler sc_cdp sc_net sc_model)
sc_embed(sc_crawler sc_script_hook js/hook.js)
sc_embed(sc_crawler sc_script_storage js/storage.js)
sc_embed(sc_crawler sc_script_collector js/dom.js js/survey.js js/overlay.js js/settle.js js/names.js js/content.js
         js/collect.js)
