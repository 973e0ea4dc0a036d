import { create, type StateCreator, type StoreApi, type UseBoundStore } from 'zustand';

const resetters = new Set<() => void>();

/** A zustand store that returns to its initial state when the account signs out. */
export function createStore<State>(
  initializer: StateCreator<State>,
): UseBoundStore<StoreApi<State>> {
  const store = create<State>(initializer);
  onReset(() => store.setState(store.getInitialState(), true));
  return store;
}

/** For state kept outside a store that must not outlive the sign-in either. */
export function onReset(reset: () => void): void {
  resetters.add(reset);
}

export function resetStores(): void {
  for (const reset of resetters) reset();
}
