import js from "@eslint/js";
import globals from "globals";
import ts from "typescript-eslint";

export default ts.config(
    { ignores: [".toolchain", "build", "dist"] },
    js.configs.recommended,
    { files: ["**/*.js"], languageOptions: { globals: { ...globals.node, ...globals.browser } } },
    {
        files: ["**/*.ts"],
        extends: ts.configs.recommendedTypeChecked,
        languageOptions: { parserOptions: { projectService: true } },
        rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
    },
);
