sc_library(crawler sc_cdp sc_net sc_model)

set(hook built_ins work timers react watchers waste reuse main)
set(collector dom scan overlay settle names content collect)
foreach(script hook collector)
  list(TRANSFORM ${script} REPLACE ".+" "js/${script}/\\0.js")
  sc_embed(sc_crawler sc_script_${script} ${${script}})
endforeach()
sc_embed(sc_crawler sc_script_storage js/storage.js)
