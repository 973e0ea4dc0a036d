import { api } from '../api/client';
import { failureOf } from '../api/failure';
import { isStale, outage } from '../api/transport';
import type { Answer, Customer } from '../api/types';
import { type Versioned, versioned } from '../api/versioned';
import type { Enrolment } from '../forms/rules';
import { currentBusiness } from '../session/sessionStore';
import { toast, toastIfFailed } from '../toasts/toastStore';
import { type Outcome, write } from '../writes/write';

// The calls about a customer that more than one feature makes.

export const CUSTOMERS = '/businesses/{businessId}/customers';
export const CUSTOMER = `${CUSTOMERS}/{customerId}` as const;

/** Takes the customer as a write has left them. */
type OnDone = (customer: Customer) => unknown;

export function customerParams(customerId: string): {
  path: { businessId: string; customerId: string };
} {
  return { path: { ...currentBusiness(), customerId } };
}

/** The id of a card that was merged away answers with its survivor. */
export function readCustomer(customerId: string): Promise<Answer<Versioned<Customer>>> {
  return versioned(api.GET(CUSTOMER, { params: customerParams(customerId) }));
}

/** Null when nobody has these ten digits. */
export async function findByPhone(
  phone: string,
  path = currentBusiness(),
  headers?: Record<string, string>,
): Promise<Answer<Customer | null>> {
  const { data, error, response } = await api.GET(CUSTOMERS, {
    params: { path, query: { q: phone } },
    headers,
  });
  if (error) return { error };
  const holder = data.items.find((each) => each.phone === phone) ?? null;
  // A search that is behind the log may have missed them.
  if (!holder && isStale(response)) return { error: outage('El servidor aún no se pone al día.') };
  return { data: holder };
}

export function enrolCustomer(body: Enrolment & { stamps?: number }, onDone: OnDone): Outcome {
  return write({
    name: 'enrol',
    what: `el registro de ${body.name}`,
    send: (client) => client.POST(CUSTOMERS, { params: { path: currentBusiness() }, body }),
    failure(problem) {
      if (problem.status === 401) toast.error('Debes iniciar sesión para registrar un cliente.');
      return failureOf(problem, 'Ocurrió un error al registrar el cliente. Inténtalo de nuevo.');
    },
    onDone,
  });
}

export function redeemReward({ id, name, stamps }: Customer, onDone: OnDone): Promise<boolean> {
  return toastIfFailed(
    write({
      name: 'redeem',
      what: `el canje de ${name}`,
      balanceSeen: stamps,
      send: (client) =>
        client.POST(`${CUSTOMER}/redemptions`, { params: customerParams(id), body: {} }),
      failure: 'No se pudo canjear la recompensa.',
      onDone,
    }),
  );
}

/** Reverses a stamp or a redemption, and says how it went. */
export function undoEntry(
  customerId: string,
  body: { position: number; reason?: string },
  onDone?: OnDone,
): Promise<boolean> {
  return toastIfFailed(
    write({
      name: 'undo',
      what: 'la corrección',
      send: (client) =>
        client.POST(`${CUSTOMER}/reversals`, { params: customerParams(customerId), body }),
      failure: 'No se pudo deshacer.',
      onDone(customer) {
        toast.success(`Listo, se deshizo. ${customer.name} tiene ${customer.stamps}.`);
        onDone?.(customer);
      },
    }),
  );
}
