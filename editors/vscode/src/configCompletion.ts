import * as vscode from "vscode";

import configSchema from "../../../schema/proofmark.schema.json";

interface Schema {
  type?: string | string[];
  description?: string;
  enum?: string[];
  properties?: Record<string, Schema>;
  propertyNames?: Schema;
  additionalProperties?: Schema | boolean;
}

/** Completes the config's keys and values. VS Code alone has no YAML support that would use the schema. */
export function registerConfigCompletion(): vscode.Disposable {
  return vscode.languages.registerCompletionItemProvider({ pattern: "**/.proofmark.{yaml,yml}" }, { provideCompletionItems }, " ");
}

function provideCompletionItems(document: vscode.TextDocument, position: vscode.Position): vscode.CompletionItem[] {
  const typed = /^( *)(?:(\w+): +)?\w*$/.exec(document.lineAt(position).text.slice(0, position.character));
  if (!typed || vscode.extensions.getExtension("redhat.vscode-yaml")) {
    return [];
  }
  const [, indent = "", key] = typed;
  const mapping = enclosingKeys(document, position.line, indent.length).reduce(child, configSchema);
  if (key) {
    const value = child(mapping, key);
    const choices = value.enum ?? (value.type?.includes("boolean") ? ["true", "false"] : []);
    return choices.map((choice) => new vscode.CompletionItem(choice, vscode.CompletionItemKind.EnumMember));
  }
  return (mapping.propertyNames?.enum ?? Object.keys(mapping.properties ?? {})).map((name) =>
    Object.assign(new vscode.CompletionItem(name, vscode.CompletionItemKind.Property), {
      insertText: `${name}: `,
      documentation: child(mapping, name).description,
    }),
  );
}

function child(schema: Schema, key: string): Schema {
  return schema.properties?.[key] ?? (typeof schema.additionalProperties === "object" ? schema.additionalProperties : {});
}

/** Returns the keys above a line that are indented less than it, the outermost first. */
function enclosingKeys(document: vscode.TextDocument, line: number, indent: number): string[] {
  const keys: string[] = [];
  for (let above = line - 1, depth = indent; above >= 0 && depth > 0; above--) {
    const [, spaces, key] = /^( *)(\w+):/.exec(document.lineAt(above).text) ?? [];
    if (spaces !== undefined && key && spaces.length < depth) {
      keys.unshift(key);
      depth = spaces.length;
    }
  }
  return keys;
}
