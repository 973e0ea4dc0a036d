const SHORT_ID_OR_REF = /^[0-9a-f]{8}([0-9a-f-]{24,28})?$/;

/** The typed text as a filter, once it is a customer's short id or whole reference. */
export function customerFilterOf(typed: string): string | undefined {
  const id = typed.trim().toLowerCase();
  return SHORT_ID_OR_REF.test(id) ? id : undefined;
}
