import { api } from '@/shared/api/client';
import { type Failure, failureOf } from '@/shared/api/failure';
import type { Answer, Customer, Page } from '@/shared/api/types';
import {
  CUSTOMER,
  CUSTOMERS,
  customerParams,
  findByPhone,
  undoEntry,
} from '@/shared/customers/calls';
import { countOf } from '@/shared/format/text';
import { parsePhone } from '@/shared/forms/phone';
import type { Contact, Enrolment } from '@/shared/forms/rules';
import { currentBusiness } from '@/shared/session/sessionStore';
import { useBusinessStore } from '@/shared/session/workspace';
import { createStore } from '@/shared/store/createStore';
import { pagerOf } from '@/shared/store/pager';
import { LOADING, loaderOf, type Remote } from '@/shared/store/remote';
import { toast } from '@/shared/toasts/toastStore';

interface CustomersState {
  list: Remote<Page<Customer>>;
  /** The search that the list answers. Empty when it shows the recent customers. */
  term: string;
  edited: Remote<Customer>;
  /** Who already has the phone that the edited customer was just refused. */
  phoneHolder: Customer | undefined;
  search: (term: string) => Promise<void>;
  loadMore: () => Promise<void>;
  addStamps: (customer: Customer, quantity: number) => Promise<void>;
  redeem: (customer: Customer) => Promise<void>;
  enrol: (enrolment: Enrolment & { stamps: number }) => Promise<Failure | undefined>;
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

  function showInRow(customer: Customer | undefined): void {
    pager.edit((rows) => rows.map((row) => (row.id === customer?.id ? customer : row)));
  }

  /** Shows the outcome of a stamp or a redemption, with a way to undo it. */
  function settle(
    { data, error }: Answer<Customer>,
    failureMessage: string,
    describe: (customer: Customer) => string,
  ): void {
    showInRow(data);
    if (data?.position) {
      const { id, position } = data;
      toast.success(describe(data), () => undoEntry(id, position).then(showInRow));
    }
    if (error) toast.failure(failureOf(error, failureMessage));
    // A refusal means that the row is out of date: another till redeemed or deleted it first.
    if (error?.status === 404 || error?.status === 409) get().search(get().term);
  }

  return {
    list: LOADING,
    term: '',
    edited: LOADING,
    phoneHolder: undefined,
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
        params: customerParams(id),
        body: { quantity },
      });
      const added = countOf(quantity, 'sello agregado', 'sellos agregados');
      settle(
        answer,
        'No se pudo agregar el sello. Inténtalo de nuevo.',
        ({ name, stamps }) => `${added} a ${name}. Ahora tiene ${stamps}.`,
      );
    },

    async redeem({ id }) {
      const answer = await api.POST(`${CUSTOMER}/redemptions`, {
        params: customerParams(id),
        body: {},
      });
      settle(
        answer,
        'No se pudo canjear la recompensa.',
        ({ name }) => `¡Recompensa canjeada para ${name}!`,
      );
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
      set({ edited: LOADING, phoneHolder: undefined });
      const problem = await loadEdited(api.GET(CUSTOMER, { params: customerParams(customerId) }));
      if (!problem) return;
      const isMissing = problem.status === 404 || problem.status === 422;
      toast.error(isMissing ? 'Cliente no encontrado.' : 'Error al cargar datos del cliente.');
    },

    async update({ id }, body) {
      const { error } = await api.PATCH(CUSTOMER, { params: customerParams(id), body });
      const holder =
        error?.code === 'phone_taken' ? await findByPhone(parsePhone(body.phone) ?? '') : undefined;
      set({ phoneHolder: holder?.data ?? undefined });
      if (error) return failureOf(error, 'No se pudo actualizar el cliente.');
      toast.success('Cliente actualizado con éxito.');
      return undefined;
    },

    async remove({ id, name }) {
      const { error } = await api.DELETE(CUSTOMER, { params: customerParams(id) });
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
