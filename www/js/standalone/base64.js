/**
 * `Uint8Array.fromBase64` is too new for Firefox ESR.
 * @param {string} base64
 */
export function decode(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let at = 0; at < text.length; at++) bytes[at] = text.charCodeAt(at);
  return bytes;
}
