/** @import { Bounds } from "./geometry.js" */

/** A picture's own units: an SVG file's viewBox, or else its pixels. @param {string} url @returns {Promise<Bounds>} */
export async function boundsOfPicture(url) {
  if (/\.svg$/i.test(url)) {
    const source = await (await fetch(url)).text();
    const box = source.match(/<svg\b[^>]*?\bviewBox\s*=\s*["']([^"']+)/)?.[1].trim().split(/[\s,]+/).map(Number);
    if (box?.length === 4 && box.every(Number.isFinite)) return { left: box[0], top: box[1], right: box[0] + box[2], bottom: box[1] + box[3] };
  }
  const image = Object.assign(new Image(), { src: url });
  await image.decode();
  return { left: 0, top: 0, right: image.naturalWidth, bottom: image.naturalHeight };
}
