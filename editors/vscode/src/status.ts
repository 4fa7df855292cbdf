import * as vscode from "vscode";
import { isChecked } from "./languages";

/** The parameters of the server's proofmark/status notification. */
export interface Status {
  uri: string;
  kind: string;
  errors: number;
  warnings: number;
  infos: number;
  /** Why the page is taken as a record, if it is. */
  record?: string;
}

/** Shows the active document's kind and counts, or that the server is down. */
export class StatusItem implements vscode.Disposable {
  private readonly item = vscode.window.createStatusBarItem("proofmark", vscode.StatusBarAlignment.Right, 100);
  private readonly byDocument = new Map<string, Status>();
  private failure: string | undefined;
  private readonly subscriptions = vscode.Disposable.from(
    this.item,
    vscode.window.onDidChangeActiveTextEditor(() => {
      this.render();
    }),
    vscode.workspace.onDidCloseTextDocument(({ uri }) => this.byDocument.delete(uri.toString())),
  );

  constructor() {
    this.item.name = "Proofmark";
  }

  update(status: Status): void {
    this.byDocument.set(vscode.Uri.parse(status.uri).toString(), status);
    this.render();
  }

  fail(message: string): void {
    this.failure = message;
    this.render();
  }

  reset(): void {
    this.failure = undefined;
    this.byDocument.clear();
    this.render();
  }

  dispose(): void {
    this.subscriptions.dispose();
  }

  private render(): void {
    const document = vscode.window.activeTextEditor?.document;
    const status = document && this.byDocument.get(document.uri.toString());
    if (this.failure && isChecked(document)) {
      this.show("$(error) Proofmark", this.failure, "proofmark.restart");
    } else if (status?.kind) {
      const { kind, errors, warnings, infos, record } = status;
      const counts = errors + warnings + infos > 0 ? `$(error) ${errors} $(warning) ${warnings} $(info) ${infos}` : "$(check)";
      const label = record ? `${kind} (record)` : kind;
      const tooltip = record ? `Taken as a record, because ${record}. Click to set the document's kind.` : "Set document kind";
      this.show(`Proofmark: ${label} ${counts}`, tooltip, "proofmark.chooseKind");
    } else {
      this.item.hide();
    }
  }

  private show(text: string, tooltip: string, command: string): void {
    Object.assign(this.item, { text, tooltip, command });
    this.item.show();
  }
}
