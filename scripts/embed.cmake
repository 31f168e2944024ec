# Writes `output`, a C file that holds the bytes of `inputs` as the string `symbol`.
set(bytes "")
foreach(input IN LISTS inputs)
  file(READ ${input} hex HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," escaped "${hex}")
  string(APPEND bytes "${escaped}\n")
endforeach()
file(WRITE ${output} "const char ${symbol}[] = {\n${bytes}0};\n")
