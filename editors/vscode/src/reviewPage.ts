import * as vscode from "vscode";

import type { Server } from "./server";

const panels = new Map<string, vscode.WebviewPanel>();

/** Shows a write-up's page beside it: one panel for each document, drawn anew on save. */
export async function showReviewPage(server: Server, document: string): Promise<void> {
  const render = async (): Promise<string> => ((await server.execute("proofmark.previewReview", document)) as { html: string }).html;
  const html = await render();
  const panel = panels.get(document) ?? openPanel(document, render);
  panel.webview.html = html;
  panel.reveal();
}

function openPanel(document: string, render: () => Promise<string>): vscode.WebviewPanel {
  const panel = vscode.window.createWebviewPanel("proofmark.review", "Review page", vscode.ViewColumn.Beside, { localResourceRoots: [] });
  const saves = vscode.workspace.onDidSaveTextDocument(async (saved) => {
    // A write-up that cannot be rendered keeps its last page; its diagnostics say why.
    const html = saved.uri.toString() === document ? await render().catch(() => undefined) : undefined;
    if (html !== undefined && panels.get(document) === panel) {
      panel.webview.html = html;
    }
  });
  panel.onDidDispose(() => {
    saves.dispose();
    panels.delete(document);
  });
  panels.set(document, panel);
  return panel;
}
