import { api } from '@/shared/api/client';
import { type Failure, failureOf } from '@/shared/api/failure';
import type { Answer, Customer, Page } from '@/shared/api/types';
import { countOf } from '@/shared/format/text';
import type { Contact } from '@/shared/forms/rules';
import { currentBusiness } from '@/shared/session/sessionStore';
import { useBusinessStore } from '@/shared/session/workspace';
import { createStore } from '@/shared/store/createStore';
import { pagerOf } from '@/shared/store/pager';
import { LOADING, loaderOf, type Remote } from '@/shared/store/remote';
import { toast } from '@/shared/toasts/toastStore';

const CUSTOMERS = '/businesses/{businessId}/customers';
const CUSTOMER = `${CUSTOMERS}/{customerId}` as const;

interface CustomersState {
  list: Remote<Page<Customer>>;
  /** The search that the list answers. Empty when it shows the recent customers. */
  term: string;
  edited: Remote<Customer>;
  search: (term: string) => Promise<void>;
  loadMore: () => Promise<void>;
  addStamps: (customer: Customer, quantity: number) => Promise<void>;
  redeem: (customer: Customer) => Promise<void>;
  enrol: (contact: Contact) => Promise<Failure | undefined>;
  loadEdited: (customerId: string) => Promise<void>;
  update: (customer: Customer, contact: Contact) => Promise<Failure | undefined>;
  /** Resolves to whether the customer is gone. */
  remove: (customer: Customer) => Promise<boolean>;
}

export function listErrorMessage(term: string): string {
  return term ? 'Ocurrió un error al buscar.' : 'No se pudieron cargar los clientes recientes.';
}

export const useCustomersStore = createStore<CustomersState>((set, get) => {
  let latestTerm = '';
  const pager = pagerOf<Customer>(
    () => get().list,
    (list) => set({ list, term: latestTerm }),
  );
  const loadEdited = loaderOf<Customer>((edited) => set({ edited }));

  /** Shows the outcome of a stamp or a redemption in the customer's row. */
  function settle({ data, error }: Answer<Customer>, failureMessage: string): Customer | undefined {
    if (data) pager.edit((rows) => rows.map((row) => (row.id === data.id ? data : row)));
    if (error) toast.failure(failureOf(error, failureMessage));
    // A refusal means that the row is out of date: another till redeemed or deleted it first.
    if (error?.status === 404 || error?.status === 409) get().search(get().term);
    return data;
  }

  return {
    list: LOADING,
    term: '',
    edited: LOADING,
    loadMore: pager.loadMore,

    async search(term) {
      latestTerm = term;
      const path = currentBusiness();
      const problem = await pager.load((cursor) =>
        api.GET(CUSTOMERS, { params: { path, query: { q: term || undefined, cursor } } }),
      );
      if (problem) toast.error(listErrorMessage(term));
    },

    async addStamps({ id }, quantity) {
      const answer = await api.POST(`${CUSTOMER}/stamps`, {
        params: paramsOf(id),
        body: { quantity },
      });
      const customer = settle(answer, 'No se pudo agregar el sello. Inténtalo de nuevo.');
      if (!customer) return;
      const added = countOf(quantity, 'sello agregado', 'sellos agregados');
      toast.success(`${added} a ${customer.name}. Ahora tiene ${customer.stamps}.`);
    },

    async redeem({ id }) {
      const answer = await api.POST(`${CUSTOMER}/redemptions`, { params: paramsOf(id), body: {} });
      const customer = settle(answer, 'No se pudo canjear la recompensa.');
      if (customer) toast.success(`¡Recompensa canjeada para ${customer.name}!`);
    },

    async enrol(body) {
      const path = currentBusiness();
      const { data, error } = await api.POST(CUSTOMERS, { params: { path }, body });
      if (error?.status === 401) toast.error('Debes iniciar sesión para registrar un cliente.');
      if (error)
        return failureOf(error, 'Ocurrió un error al registrar el cliente. Inténtalo de nuevo.');
      toast.success(`Cliente "${data.name}" registrado con éxito.`);
      useBusinessStore.getState().load(path.businessId);
      return undefined;
    },

    async loadEdited(customerId) {
      set({ edited: LOADING });
      const problem = await loadEdited(api.GET(CUSTOMER, { params: paramsOf(customerId) }));
      if (!problem) return;
      const isMissing = problem.status === 404 || problem.status === 422;
      toast.error(isMissing ? 'Cliente no encontrado.' : 'Error al cargar datos del cliente.');
    },

    async update({ id }, body) {
      const { error } = await api.PATCH(CUSTOMER, { params: paramsOf(id), body });
      if (error) return failureOf(error, 'No se pudo actualizar el cliente.');
      toast.success('Cliente actualizado con éxito.');
      return undefined;
    },

    async remove({ id, name }) {
      const { error } = await api.DELETE(CUSTOMER, { params: paramsOf(id) });
      if (error) toast.failure(failureOf(error, 'No se pudo eliminar al cliente.'));
      else toast.success(`Cliente "${name}" eliminado permanentemente.`);
      return !error;
    },
  };
});

/** Drops what a page loaded, so that its next visit never starts from old balances. */
export function forgetCustomers(): void {
  useCustomersStore.setState({ list: LOADING, edited: LOADING });
}

function paramsOf(customerId: string): { path: { businessId: string; customerId: string } } {
  return { path: { ...currentBusiness(), customerId } };
}
