# Left out, and why:
#   easily-swappable-parameters   every pair of strings
#   narrowing, implicit-widening  GLib counts in guint, gsize and gssize by turns
#   sizeof-expression             G_N_ELEMENTS of an array of pointers
#   Padding                       fields are ordered for the reader
#   insecureAPI                   asks for Annex K, which glibc does not have
#   unix.Malloc, DeadStores       the analyzer does not see cleanup attributes
Checks: >
  -*,
  bugprone-*,
  -bugprone-easily-swappable-parameters,
  -bugprone-narrowing-conversions,
  -bugprone-implicit-widening-of-multiplication-result,
  -bugprone-sizeof-expression,
  clang-analyzer-*,
  -clang-analyzer-optin.performance.Padding,
  -clang-analyzer-security.insecureAPI.DeprecatedOrUnsafeBufferHandling,
  -clang-analyzer-unix.Malloc,
  -clang-analyzer-deadcode.DeadStores,
  cert-env33-c,
  cert-err34-c,
  cert-flp30-c,
  misc-redundant-expression,
  misc-unused-parameters,
  readability-duplicate-include,
  readability-else-after-return,
  readability-function-size,
  readability-inconsistent-declaration-parameter-name,
  readability-misleading-indentation,
  readability-redundant-control-flow,
  readability-redundant-declaration
WarningsAsErrors: '*'
HeaderFilterRegex: '/(cdp|checks|cli|crawler|engine|model|net|report|serve|sitemap)/[a-z0-9_/]+\.h$'
CheckOptions:
  - key: readability-function-size.LineThreshold
    value: 60
  - key: readability-function-size.ParameterThreshold
    value: 7
