import { api } from '@/shared/api/client';
import type { BusinessSummary, Overview, Page, Plan } from '@/shared/api/types';
import { formatDate } from '@/shared/format/dates';
import { countOf, formatCount } from '@/shared/format/text';
import { readBusiness } from '@/shared/session/workspace';
import { createStore } from '@/shared/store/createStore';
import { type Loader, loaderOf } from '@/shared/store/loader';
import { type Pager, pagerOf } from '@/shared/store/pager';
import { LOADING, type Remote } from '@/shared/store/remote';
import { toast, toastIfFailed } from '@/shared/toasts/toastStore';
import { ask } from '@/shared/ui/dialogs/Questions';
import { type Outcome, write } from '@/shared/writes/write';
import {
  type BusinessFilter,
  markAsWritten,
  readBusinesses,
  readPaidUntil,
} from './readBusinesses';

const BUSINESS = '/admin/businesses/{businessId}';

const CUSTOMER_LIMITS: Record<Plan, number> = {
  Gratis: 100,
  Entrepreneur: 1_000,
  Pro: Number.POSITIVE_INFINITY,
};

interface AdminState {
  businesses: Remote<Page<BusinessSummary>>;
  /** The latest plan chosen for each business, by id, until the server has answered for it. */
  choices: Record<string, { plan: Plan } | undefined>;
  overview: Remote<Overview>;
  search: Pager<BusinessFilter, BusinessSummary>;
  overviewLoader: Loader<void>;
  changePlan: (business: BusinessSummary, plan: Plan) => Promise<void>;
  changePaidUntil: (business: BusinessSummary, paidUntil: string | null) => Outcome;
  remove: (business: BusinessSummary) => Promise<unknown>;
}

export const useAdminStore = createStore<AdminState>((set, get) => {
  function showPlan(id: string, plan: Plan): void {
    get().search.edit((rows) => rows.map((row) => (row.id === id ? { ...row, plan } : row)));
  }

  return {
    businesses: LOADING,
    choices: {},
    overview: LOADING,

    search: pagerOf({ read: readBusinesses, keep: (businesses) => set({ businesses }) }),

    overviewLoader: loaderOf({
      read: () => api.GET('/admin/overview'),
      keep: (overview) => set({ overview }),
    }),

    async changePlan(business, plan) {
      const { id, name } = business;
      const choice = { plan };
      const isLatest = (): boolean => get().choices[id] === choice;
      set({ choices: { ...get().choices, [id]: choice } });
      // The list does not wait for the log, so its count of customers may be behind.
      const { data: current = business } = await readBusiness(id);
      if (isLatest() && (await isAgreed({ ...business, ...current }, plan))) {
        markAsWritten(id);
        await toastIfFailed(
          write({
            name: 'changePlan',
            what: `el cambio de plan de ${name}`,
            lane: `plan ${id}`,
            send: (client) =>
              client.PUT(`${BUSINESS}/plan`, {
                params: { path: { businessId: id } },
                body: { plan },
              }),
            failure: 'Error al actualizar el plan.',
            onDone(changed) {
              showPlan(id, changed.plan);
              if (isLatest()) toast.success('Plan actualizado con éxito.');
            },
          }),
        );
      }
      if (isLatest()) set({ choices: { ...get().choices, [id]: undefined } });
    },

    async changePaidUntil(business, paidUntil) {
      const { id, name } = business;
      // The route also takes the plan, which another admin may have changed since the row was read.
      const { data: { plan } = business } = await readBusiness(id);
      markAsWritten(id);
      if (plan === 'Gratis') {
        // Its dialog goes with the plan, and would take an error with it.
        toast.error(`${name} pasó al plan Gratis mientras tanto, y no lleva fecha de pago.`);
        showPlan(id, plan);
        return undefined;
      }
      return write({
        name: 'changePaidUntil',
        what: `el cambio de la fecha de pago de ${name}`,
        lane: `plan ${id}`,
        send: (client) =>
          client.PUT(`${BUSINESS}/plan`, {
            params: { path: { businessId: id } },
            body: { plan, paidUntil },
          }),
        failure: 'No se pudo guardar la fecha.',
        onDone: () => toast.success('Fecha de pago guardada.'),
      });
    },

    remove({ id, name }) {
      markAsWritten(id);
      return toastIfFailed(
        write({
          name: 'deleteBusiness',
          what: `la eliminación de ${name}`,
          send: (client) => client.DELETE(BUSINESS, { params: { path: { businessId: id } } }),
          failure: 'No se pudo eliminar el negocio.',
          onDone() {
            get().search.edit((rows) => rows.filter((row) => row.id !== id));
            toast.success(`Negocio "${name}" eliminado.`);
          },
        }),
      );
    },
  };
});

/** Asks before a business is given a plan that its customers do not fit in, or that erases its date. */
async function isAgreed(business: BusinessSummary, plan: Plan): Promise<boolean> {
  const { name, customerCount } = business;
  const limit = CUSTOMER_LIMITS[plan];
  const paidUntil = plan === 'Gratis' && (await readPaidUntil(business));
  const details: string[] = [];
  if (customerCount > limit)
    details.push(
      `Tiene ${countOf(customerCount, 'cliente')} y ese plan admite ${formatCount(limit)}. Los conserva, pero no podrá registrar a nadie más.`,
    );
  if (paidUntil) details.push(`Se borra su fecha de pago, que es el ${formatDate(paidUntil)}.`);
  if (details.length === 0) return true;
  return ask({
    title: `¿Bajar a ${name} al plan ${plan}?`,
    details,
    confirmLabel: 'Sí, bajar de plan',
  });
}
