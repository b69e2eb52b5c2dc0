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
    sharedModel: {
      getSource(): string;
      setSource(text: string): void;
      changed: Signal<{ sourceChange?: unknown }>;
    };
  };
}

export interface Notebook extends Widget {
  widgets: readonly Cell[];
  activeCell: Cell;
  selectedCells: Cell[];
  mode: "command" | "edit";
  model: { cells: { changed: Signal<unknown> } };
  rendermime: unknown;
  moveCell(from: number, to: number, count?: number): void;
}

export interface Future {
  onIOPub(message: { content: { data?: Record<string, unknown> } }): unknown;
  done: Promise<{ content: { status: string; ename?: string; evalue?: string } }>;
}

export interface Kernel {
  status: string;
  requestExecute(request: object, disposeOnDone: boolean, metadata: object): Future;
}

export interface Panel extends Widget {
  id: string;
  content: Notebook;
  disposed: Signal<void>;
  toolbar: { insertAfter(at: string, name: string, widget: Widget): void };
  context: { path: string; ready: Promise<void>; model: { dirty: boolean }; saveState: Signal<string>; save(): Promise<void> };
  sessionContext: {
    session: { kernel: Kernel | null } | null;
    kernelChanged: Signal<unknown>;
    statusChanged: Signal<string>;
    shutdown(): Promise<void>;
  };
}

export interface App {
  restored: Promise<unknown>;
  shell: { collapseLeft?(): void };
  commands: { execute(id: string, args?: object): Promise<unknown> };
  serviceManager: {
    serverSettings: { baseUrl: string };
    contents: { get(path: string, options: object): Promise<object> };
  };
}

/** The exports of the packages that entry.js names. */
export interface Lab {
  INotebookTracker: unknown;
  NotebookActions: { executed: Signal<{ notebook: Notebook; cell: Cell }> };
  OutputArea: new (options: { model: object; rendermime: unknown }) => Widget & { future: Future };
  OutputAreaModel: new (options: { trusted: boolean }) => object;
  ToolbarButton: new (options: object) => Widget & { pressed: boolean };
  Widget: new () => Widget;
}
