const PATIENCE_MS = 8_000;

/** Whether an address gives a picture, fetched as a customer's phone would fetch it. */
export function isPicture(url: string): Promise<boolean> {
  return new Promise((resolve) => {
    const picture = new Image();
    picture.referrerPolicy = 'no-referrer';
    picture.onload = () => resolve(true);
    picture.onerror = () => resolve(false);
    picture.src = url;
    setTimeout(() => resolve(false), PATIENCE_MS);
  });
}
