import { api } from '../api/client';
import { failureOf } from '../api/failure';
import type { Answer, Customer } from '../api/types';
import { currentBusiness } from '../session/sessionStore';
import { toast } from '../toasts/toastStore';

// The calls about a customer that more than one feature makes.

export const CUSTOMERS = '/businesses/{businessId}/customers';
export const CUSTOMER = `${CUSTOMERS}/{customerId}` as const;

export function customerParams(customerId: string): {
  path: { businessId: string; customerId: string };
} {
  return { path: { ...currentBusiness(), customerId } };
}

interface CallOptions {
  path?: { businessId: string };
  headers?: Record<string, string>;
  fetch?: (request: Request) => Promise<Response>;
}

/** Null when nobody has these ten digits. */
export async function findByPhone(
  phone: string,
  { path = currentBusiness(), ...options }: CallOptions = {},
): Promise<Answer<Customer | null>> {
  const { data, error } = await api.GET(CUSTOMERS, {
    params: { path, query: { q: phone } },
    ...options,
  });
  return error ? { error } : { data: data.items.find((each) => each.phone === phone) ?? null };
}

/** Reverses a stamp or a redemption and says how it went. Resolves to the customer if it did. */
export async function undoEntry(
  customerId: string,
  position: number,
  reason?: string,
): Promise<Customer | undefined> {
  const { data, error } = await api.POST(`${CUSTOMER}/reversals`, {
    params: customerParams(customerId),
    body: { position, reason },
  });
  if (error) toast.failure(failureOf(error, 'No se pudo deshacer.'));
  else toast.success(`Listo, se deshizo. ${data.name} tiene ${data.stamps}.`);
  return data;
}
