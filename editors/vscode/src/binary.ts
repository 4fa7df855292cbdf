import { execFile } from "node:child_process";
import { existsSync } from "node:fs";
import { homedir } from "node:os";
import * as path from "node:path";
import { promisify } from "node:util";
import * as vscode from "vscode";

export interface Binary {
  command: string;
  /** What the user can do when this binary does not work. */
  remedy: string;
}

/** Picks the configured binary, else the bundled one, else the one on PATH. */
export function findBinary(extensionPath: string): Binary {
  const configured = configuredPath();
  if (configured) {
    return { command: resolve(configured), remedy: "Correct proofmark.path, or clear it to use the bundled binary." };
  }
  const bundled = path.join(extensionPath, "bin", process.platform === "win32" ? "proofmark.exe" : "proofmark");
  return {
    command: existsSync(bundled) ? bundled : "proofmark",
    remedy: `Install the .vsix for ${process.platform}-${process.arch}, or set proofmark.path.`,
  };
}

function configuredPath(): string | undefined {
  const settings = vscode.workspace.getConfiguration("proofmark");
  // VS Code already hides an untrusted workspace's value. A relative path of the user's own would lead into it too.
  const value = settings.get<string>("path")?.trim();
  return vscode.workspace.isTrusted || !value || !isInWorkspace(value) ? value : undefined;
}

function isInWorkspace(configured: string): boolean {
  return /[\\/]/.test(configured) && !path.isAbsolute(configured) && !configured.startsWith("~");
}

function resolve(configured: string): string {
  const folder = vscode.workspace.workspaceFolders?.[0]?.uri.fsPath ?? homedir();
  if (isInWorkspace(configured)) {
    return path.resolve(folder, configured.replace("${workspaceFolder}", "."));
  }
  return configured.replace(/^~(?=[\\/])/, homedir());
}

/** Says what is wrong with a binary, if anything. */
export async function diagnose(command: string): Promise<string | undefined> {
  try {
    const { stdout } = await promisify(execFile)(command, ["--version"], { timeout: 20_000 });
    return stdout.startsWith("proofmark") ? undefined : `${command} is not Proofmark.`;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "ENOENT" ? `${command} was not found.` : `${command} does not run.`;
  }
}
