import type * as vscode from "vscode";

/** The languages that are checked. package.json lists them too. "mdc" comes from other extensions. */
export const languages = ["markdown", "mdx", "mdc"];

export function isChecked(document: vscode.TextDocument | undefined): document is vscode.TextDocument {
  return document !== undefined && languages.includes(document.languageId);
}
