import { useSyncExternalStore } from 'react';
import { useWorkspace } from '../session/workspace';
import { multiplierAt } from './rules';

const CHECK_EVERY_MS = 1_000;

/** The bonus that applies now on the shop's clock, or 1. It follows the time with no connection. */
export function useMultiplier(): number {
  const { business } = useWorkspace();
  return useSyncExternalStore(followTime, () =>
    multiplierAt(business.program.bonuses, Date.now(), business),
  );
}

function followTime(onTick: () => void): () => void {
  const timer = setInterval(onTick, CHECK_EVERY_MS);
  return () => clearInterval(timer);
}
