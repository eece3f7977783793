// Writes ui/types.d.ts from the API's OpenAPI schema. With --check, it only fails if the file is out of date.
import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import openapiTS, { astToString } from "openapi-typescript";

const FILE = "ui/types.d.ts";
const HEADER = "// Generated from the API's OpenAPI schema by `npm run types`. Do not edit it.\n\n";
const PYTHON = process.platform === "win32" ? ".venv/Scripts/python.exe" : ".venv/bin/python";

const schema = JSON.parse(execFileSync(PYTHON, ["-m", "app.api"], { encoding: "utf8" }));
// A request may leave out a field that has a default. The comments would only repeat the schema.
const types = await openapiTS(schema, { defaultNonNullable: false, alphabetize: true });
const text = HEADER + astToString(types, { formatOptions: { removeComments: true } });

if (!process.argv.includes("--check")) {
  writeFileSync(FILE, text);
} else if (readFileSync(FILE, "utf8").replaceAll("\r\n", "\n") !== text) {
  console.error(`${FILE} is out of date. Run \`npm run types\`.`);
  process.exitCode = 1;
}
