// Where storage is blocked or full it throws. Here it is then simply empty, and refuses writes.

const PREFIX = 'lealtad.';

export function recall<Value>(key: string): Value | undefined {
  return attempt(() => JSON.parse(localStorage.getItem(PREFIX + key) ?? 'null') ?? undefined);
}

/** Every value whose key starts like this. */
export function recallAll<Value>(keyStart: string): Value[] {
  return (attempt(() => Object.keys(localStorage)) ?? [])
    .filter((key) => key.startsWith(PREFIX + keyStart))
    .flatMap((key) => recall<Value>(key.slice(PREFIX.length)) ?? []);
}

/** Returns whether the value is now on the device. */
export function remember(key: string, value: unknown): boolean {
  const write = (): boolean => {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    return true;
  };
  return attempt(write) ?? false;
}

export function forget(key: string): void {
  attempt(() => localStorage.removeItem(PREFIX + key));
}

function attempt<Result>(access: () => Result): Result | undefined {
  try {
    return access();
  } catch {
    return undefined;
  }
}
