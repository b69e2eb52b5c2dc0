/** Carries a message to the app's `reply`. If Python has gone, it may never settle.
 * The reply is `{problem: string}` where the host could not get one, and has told the user why. */
export type Send<Reply> = (message: object) => Promise<Reply>;

/** What a host may offer besides. An app works without any of it. */
export interface Extras<Reply> {
  /** Where one app is shown twice, hear the replies that the other copy gets. */
  overhear?(listener: (reply: Reply) => void): void;
  /** Open the user's own copy of a notebook that lies beside the open one. */
  openNotebook?(name: string): Promise<void>;
  /** The browser's history, where the app has the page to itself. */
  history?: History;
  /** Store typing that Python has not yet saved, so that it outlives the page. False if that failed. */
  keep?(edits: object[]): boolean;
}

/** Shows an app in an element, and returns the function to call when the element is removed. */
export type Mount<Reply> = (
  element: HTMLElement,
  send: Send<Reply>,
  extras?: Extras<Reply>,
) => () => void;
