// Where storage is blocked or full it throws. Here it is then simply empty, and refuses writes.

const PREFIX = 'lealtad.';

interface Memory {
  recall: <Value>(key: string) => Value | undefined;
  /** Every value whose key starts like this. */
  recallAll: <Value>(keyStart: string) => Value[];
  /** Returns whether the value is now stored. */
  remember: (key: string, value: unknown) => boolean;
  forget: (key: string) => void;
}

/** The device's memory, which all its tabs share. */
export const { recall, recallAll, remember, forget } = memoryIn(() => localStorage);

/** This tab's own memory, which survives a reload. */
export const tabMemory = memoryIn(() => sessionStorage);

/** Calls back when another tab changes a value whose key starts like this. Returns a way to stop. */
export function onChangeElsewhere(keyStart: string, callback: () => unknown): () => void {
  const onStorage = ({ key }: StorageEvent): void => {
    if (key === null || key.startsWith(PREFIX + keyStart)) callback();
  };
  window.addEventListener('storage', onStorage);
  return () => window.removeEventListener('storage', onStorage);
}

function memoryIn(storage: () => Storage): Memory {
  const recall: Memory['recall'] = (key) =>
    attempt(() => JSON.parse(storage().getItem(PREFIX + key) ?? 'null') ?? undefined);
  return {
    recall,
    recallAll: <Value>(keyStart: string) =>
      (attempt(() => Object.keys(storage())) ?? [])
        .filter((key) => key.startsWith(PREFIX + keyStart))
        .flatMap((key) => recall<Value>(key.slice(PREFIX.length)) ?? []),
    remember: (key, value) =>
      attempt(() => {
        storage().setItem(PREFIX + key, JSON.stringify(value));
        return true;
      }) ?? false,
    forget: (key) => attempt(() => storage().removeItem(PREFIX + key)),
  };
}

function attempt<Result>(access: () => Result): Result | undefined {
  try {
    return access();
  } catch {
    return undefined;
  }
}
