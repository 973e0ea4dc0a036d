/** Browsers allow a service worker, like the camera, only on HTTPS and on localhost. */
export const CAN_OPEN_OFFLINE = 'serviceWorker' in navigator;

/** Keeps the app's files on this device. Only staff and those who ask for it pay the download. */
export function keepAppOnDevice(): void {
  if (!CAN_OPEN_OFFLINE || import.meta.env.DEV) return;
  // It fails only with no connection or no room, and is tried again on the next visit.
  navigator.serviceWorker.register('/sw.js').catch(() => undefined);
}
