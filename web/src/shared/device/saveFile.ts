/** Safari still needs the file for a while after the click. */
const RELEASE_AFTER_MS = 60_000;

/** Downloads a file that was made on the device. */
export function saveFile(name: string, file: Blob): void {
  const href = URL.createObjectURL(file);
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), RELEASE_AFTER_MS);
}
