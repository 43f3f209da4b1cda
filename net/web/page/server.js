// Only this folder may use import.meta.url, as the page's modules are served joined into main.js.
export const SERVER = new URL("..", import.meta.url);
