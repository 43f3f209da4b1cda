const DOWNLOAD_MS = 60_000;

/** Has the browser save JSON as a file, under a name and today's date. @param {string} name @param {BlobPart} json */
export function saveFile(name, json) {
  const href = URL.createObjectURL(new Blob([json], { type: "application/json" }));
  Object.assign(document.createElement("a"), { href, download: `${name}-${new Date().toISOString().slice(0, 10)}.json` }).click();
  setTimeout(() => URL.revokeObjectURL(href), DOWNLOAD_MS);
}
