import js from "@eslint/js";
import globals from "globals";

const MARKUP = "/^(dangerouslySetInnerHTML|innerHTML|outerHTML|insertAdjacentHTML)$/";

export default [
  { ignores: ["ui/vendor"] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    rules: {
      eqeqeq: "error",
      "max-len": ["error", 120],
      "no-shadow": "error",
      "no-var": "error",
      "prefer-const": "error",
      "no-restricted-syntax": [
        "error",
        { selector: `Identifier[name=${MARKUP}]`, message: "People's words must stay text." },
        { selector: "TemplateElement[value.raw=/innerHTML/i]", message: "People's words must stay text." },
      ],
    },
  },
  { files: ["scripts/**"], languageOptions: { globals: globals.node } },
];
