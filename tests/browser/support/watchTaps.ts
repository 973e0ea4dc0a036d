interface Taps {
  secondIsDue: Promise<void>;
  /** Lets the screen move again, and returns the text of each control that was pressed. */
  finish: () => string[];
}

/** Runs in the page. Holds the screen still, so that a busy machine cannot make a second tap late. */
export function watchTaps(gapMs: number): Taps {
  const pressed: string[] = [];
  const paused = new Set<Animation>();

  function pause(animations: Animation[]): void {
    for (const animation of animations) {
      animation.pause();
      paused.add(animation);
    }
  }

  // A shield is stopped as it appears, since a timer can be later than the shield's whole life. One
  // that is too short for a double tap is left to end.
  const isLastingShield = (animation: Animation): boolean =>
    animation.constructor === Animation &&
    Number(animation.effect?.getComputedTiming().endTime) > gapMs;
  const shields = new MutationObserver(() =>
    pause(document.getAnimations().filter(isLastingShield)),
  );

  const secondIsDue = new Promise<void>((resolve) => {
    const onFirstTap = (): void => {
      shields.observe(document.body, { childList: true, subtree: true });
      setTimeout(resolve, gapMs);
    };
    addEventListener('click', onFirstTap, { capture: true, once: true });
  }).then(() => pause(document.getAnimations()));

  function notePress({ target }: Event): void {
    const hit = (target as Element).closest('button, a');
    if (hit) pressed.push(hit.textContent ?? '');
  }
  addEventListener('click', notePress, { capture: true });

  return {
    secondIsDue,
    finish() {
      shields.disconnect();
      for (const animation of paused) animation.play();
      return pressed;
    },
  };
}
