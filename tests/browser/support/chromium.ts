import which from 'which';

const NAMES = ['chromium', 'chromium-browser', 'google-chrome'];

export function findChromium(): string {
  const path =
    process.env.CHROMIUM_BIN ??
    NAMES.map((name) => which.sync(name, { nothrow: true })).find(Boolean);
  if (!path) throw new Error('No Chromium on PATH. Install it, or set CHROMIUM_BIN to its path.');
  return path;
}
