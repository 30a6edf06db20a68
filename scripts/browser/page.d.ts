// What scripts find on a page. Only its template knows which element a selector or an event means,
// so those are left untyped, in place of a cast at every use.

type Listener = (event: any) => unknown;
type ListenerOptions = boolean | AddEventListenerOptions;

interface ParentNode {
  querySelector(selectors: string): any;
  querySelectorAll(selectors: string): NodeListOf<any>;
}

interface Performance {
  getEntriesByType(type: "navigation"): PerformanceNavigationTiming[];
}

interface Document {
  getElementById(id: string): any;
  addEventListener(type: string, listener: Listener, options?: ListenerOptions): void;
}

interface Window {
  /** From the language's script, on a page that is not in English. */
  translations?: { plural(count: number): number; messages: Record<string, string | string[]> };
}

interface Element {
  blur(): void; // `activeElement` is always one that can have the focus
}

interface Navigator {
  /** Only in Safari on an iPhone or iPad. */
  standalone?: boolean;
}

declare function addEventListener(type: string, listener: Listener, options?: ListenerOptions): void;
declare const htmx: any;
declare const Idiomorph: any;
