import * as vscode from "vscode";

import { registerCommands } from "./commands";
import { registerConfigCompletion } from "./configCompletion";
import { Server } from "./server";
import { StatusItem } from "./status";

let server: Server | undefined;

export async function activate(context: vscode.ExtensionContext): Promise<void> {
  const status = new StatusItem();
  const current = (server = new Server(context.extensionPath, status));
  context.subscriptions.push(
    status,
    current.output,
    registerConfigCompletion(),
    ...registerCommands(current),
    vscode.workspace.onDidGrantWorkspaceTrust(() => current.restart()),
    vscode.workspace.onDidChangeConfiguration(async (change) => {
      if (change.affectsConfiguration("proofmark.path")) {
        await current.restart();
      }
    }),
  );
  await current.restart();
}

export async function deactivate(): Promise<void> {
  await server?.stop();
}
