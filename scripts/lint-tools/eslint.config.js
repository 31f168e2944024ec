import js from "@eslint/js";

export default [
  { ignores: ["build*/", ".sitecheck/", "**/node_modules/"] },
  js.configs.recommended,
  {
    rules: {
      eqeqeq: ["error", "smart"],
      "max-depth": ["error", 4],
      "no-eval": "error",
      "no-implied-eval": "error",
      "no-undef": "off", // tsc knows each environment's globals.
      "no-var": "error",
      "prefer-const": "error",
    },
  },
  {
    // Plain scripts. The report's are joined into one scope, so one file's function is used in another.
    files: ["report/**/*.js"],
    languageOptions: { sourceType: "script" },
    rules: { "no-unused-vars": ["error", { vars: "local" }] },
  },
];
