import styles from './secondTap.module.css';

// A tap changes the screen, so the second half of a double tap would press whatever is there by
// then. For a moment after each press, an invisible shield lies under the finger and takes it.

const SHIELD_MS = 500;
const CONTROL = 'button, a[href]';

let lastControl: Element | undefined;
let lastSpot: { left: string; top: string } | undefined;
let shieldCount = 0;

export function guardAgainstSecondTaps(): void {
  document.addEventListener('click', onPress, { capture: true });
  // Whoever typed something in between means the second press.
  document.addEventListener('input', () => {
    lastControl = undefined;
  });
}

function onPress(event: MouseEvent): void {
  const control = event.target instanceof Element && event.target.closest(CONTROL);
  if (!control || !event.isTrusted) return;
  // Keys of a pad and steps of a counter are meant to be pressed again at once.
  const isRepeatable = control.closest('[data-repeatable]');
  const isPointer = event.detail > 0;
  // A second Enter goes round the shield.
  if (!isPointer && !isRepeatable && shieldCount > 0 && control === lastControl) {
    event.preventDefault();
    event.stopPropagation();
    return;
  }
  lastControl = control;
  lastSpot = isPointer ? { left: `${event.clientX}px`, top: `${event.clientY}px` } : undefined;
  if (!isRepeatable) shieldLastPress();
}

/** For a repeatable control whose latest press has just replaced it with something else. */
export function shieldLastPress(): void {
  for (const layer of [document.body, ...document.querySelectorAll('dialog[open]')]) cover(layer);
}

/** A modal is above all that the page has, so one that opens under the finger needs its own. */
export function shieldDialog(dialog: Element): void {
  if (shieldCount > 0) cover(dialog);
}

/** For controls that a change made elsewhere has just moved, wherever the finger was heading. */
export function shieldPage(layer: Element = document.body): void {
  cover(layer, {
    inset: '0',
    width: 'auto',
    height: 'auto',
    margin: '0',
    borderRadius: '0',
  });
}

function cover(layer: Element, area: object | undefined = lastSpot): void {
  const shield = layer.appendChild(document.createElement('span'));
  shield.className = styles.shield ?? '';
  Object.assign(shield.style, area ?? { visibility: 'hidden' });
  // A listener also keeps a phone from passing the tap on to the nearest button.
  shield.onmousedown = (event) => event.preventDefault();
  shieldCount++;
  // An animation keeps the screen's own time, which a busy script's timers fall behind.
  shield.animate(null, SHIELD_MS).onfinish = () => {
    shield.remove();
    shieldCount--;
  };
}
