import { type Dispatch, type SetStateAction, useEffect, useState } from 'react';
import { useLocation } from 'react-router';
import { onReset } from '../store/createStore';

/** In memory only: what people type and search for belongs in no address and on no disk. */
const kept = new Map<string, unknown>();
onReset(() => kept.clear());

type State<Value> = [Value, Dispatch<SetStateAction<Value>>];

/** State that outlives its component under a name, if it has one, until the account changes. */
export function useKept<Value>(name: string | undefined, initial: Value): State<Value> {
  const [value, setValue] = useState(() => (kept.get(name ?? '') as Value) ?? initial);
  useEffect(() => {
    if (name) kept.set(name, value);
  }, [name, value]);
  return [value, setValue];
}

export function dropKept(name: string | undefined): void {
  kept.delete(name ?? '');
}

/** A search, a tab or a period, which Back and Forward find as it was left. */
export function usePageState<Value>(name: string, initial: Value): State<Value> {
  const { key, pathname } = useLocation();
  return useKept(`${key} ${pathname} ${name}`, initial);
}
