interface HTMLElementEventMap {
  "veglas-navigate": CustomEvent<{ route: string; replace: boolean }>;
  "veglas-preferences": CustomEvent<{ lang: string; theme: string }>;
  "veglas-title": CustomEvent<string>;
}
