// The little that the extension uses of JupyterLab's API.

export interface Signal<T> {
  connect(slot: (sender: unknown, value: T) => void): void;
  disconnect(slot: (sender: unknown, value: T) => void): void;
}

export type Bundle = { "text/html": string; "text/plain": string };

export interface Widget {
  node: HTMLElement;
  isDisposed: boolean;
  dispose(): void;
}

export type FileCell = { id?: string; source: string | string[]; metadata: Record<string, unknown> };

export interface SharedCell {
  cell_type: string;
  getId(): string;
  getSource(): string;
  setSource(text: string): void;
  getMetadata(key?: string): Record<string, unknown>;
  setMetadata(key: string, value: unknown): void;
  toJSON(): FileCell;
}

export interface NotebookModel {
  dirty: boolean;
  defaultKernelName: string;
  cells: { changed: Signal<unknown> };
  contentChanged: Signal<void>;
  setMetadata(key: string, value: unknown): void;
  sharedModel: { cells: SharedCell[]; insertCell(index: number, cell: FileCell): void; deleteCell(index: number): void };
}

export interface File {
  hash?: string;
  last_modified: string;
  content: { cells: FileCell[] };
}

export interface Context {
  path: string;
  ready: Promise<void>;
  isDisposed: boolean;
  disposed: Signal<void>;
  model: NotebookModel;
  contentsModel: File | null;
  fileChanged: Signal<unknown>;
  saveState: Signal<string>;
  save(): Promise<void>;
  // Private. Without these two, Jupyter's own dialogs would appear.
  _updateContentsModel?(file: File): void;
  _handleError?(): void;
}

export interface Cell extends Widget {
  ready: Promise<void>;
  layout: { addWidget(widget: Widget): void };
  editor: { focus(): void } | null;
  readOnly: boolean;
  syncEditable: boolean;
  showEditorForReadOnly?: boolean;
  model: {
    id: string;
    type: "code" | "markdown" | "raw";
    getMetadata(key: string): unknown;
    setMetadata(key: string, value: unknown): void;
    outputs: { clear(): void; add(output: object): void };
    sharedModel: SharedCell;
  };
}

export interface Notebook extends Widget {
  widgets: readonly Cell[];
  activeCell: Cell;
  selectedCells: Cell[];
  mode: "command" | "edit";
  model: NotebookModel;
  moveCell(from: number, to: number, count?: number): void;
}

export interface Future {
  onIOPub(message: { content: { data?: Record<string, unknown> } }): unknown;
  done: Promise<{ content: { status: string; ename?: string; evalue?: string } }>;
}

export interface Kernel {
  status: string;
  connectionStatus: string;
  requestExecute(request: object): Future;
}

export interface Panel extends Widget {
  isVisible: boolean;
  content: Notebook;
  disposed: Signal<void>;
  toolbar: { insertAfter(at: string, name: string, widget: Widget): void };
  context: Context;
  sessionContext: {
    session: { kernel: Kernel | null } | null;
    kernelChanged: Signal<unknown>;
    statusChanged: Signal<string>;
    shutdown(): Promise<void>;
    changeKernel(options: { name: string }): Promise<unknown>;
  };
}

export interface App {
  restored: Promise<unknown>;
  shell: { collapseLeft?(): void };
  commands: { execute(id: string, args?: object): Promise<unknown> };
  serviceManager: {
    serverSettings: { baseUrl: string };
    sessions: { refreshRunning(): Promise<void> };
    contents: { get(path: string, options: object): Promise<File> };
  };
}

/** The exports of the packages that entry.js names. */
export interface Lab {
  INotebookTracker: unknown;
  NotebookActions: { executed: Signal<{ notebook: Notebook; cell: Cell }> };
  Notification: { info(words: string, options: object): void };
  ToolbarButton: new (options: object) => Widget & { pressed: boolean };
  Widget: new () => Widget;
}
