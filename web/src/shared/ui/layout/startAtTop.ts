/** Puts the eye, the keyboard and a screen reader at the start of what has just replaced the page. */
export function startAtTop(): void {
  window.scrollTo(0, 0);
  document.querySelector('main')?.focus({ preventScroll: true });
}
