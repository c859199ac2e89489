// The linter for the web page's modules: npm ci && npm run check

import js from "@eslint/js";
import globals from "globals";

// These are older than the checks, and have no types.
const UNTYPED = "analysis,api,controls,dom,example,export,faces,findings,game,grid,import,input,link,main,notices,play,position,steps,store,verdict";

const typeChecked = {
  create: (context) => ({
    Program(node) {
      if (!context.sourceCode.text.startsWith("// @ts-check")) context.report({ node, message: "Start the module with // @ts-check." });
    },
  }),
};

export default [
  { ignores: [`app/sapper_app/web/js/{${UNTYPED}}.js`] },
  js.configs.recommended,
  {
    languageOptions: { globals: globals.browser },
    plugins: { sapper: { rules: { "type-checked": typeChecked } } },
    rules: { "sapper/type-checked": "error", eqeqeq: "error", "no-shadow": "error", "no-var": "error", "prefer-const": "error" },
  },
];
