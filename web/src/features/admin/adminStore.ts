import { api } from '@/shared/api/client';
import { failureOf } from '@/shared/api/failure';
import type { BusinessSummary, Invitation, Overview, Page, Plan } from '@/shared/api/types';
import { createStore } from '@/shared/store/createStore';
import { pagerOf } from '@/shared/store/pager';
import { LOADING, loaderOf, type Remote } from '@/shared/store/remote';
import { toast } from '@/shared/toasts/toastStore';

const BUSINESS = '/admin/businesses/{businessId}';

interface AdminState {
  businesses: Remote<Page<BusinessSummary>>;
  overview: Remote<Overview>;
  invitation: Invitation | undefined;
  search: (term: string) => Promise<unknown>;
  loadMore: () => Promise<void>;
  loadOverview: () => Promise<unknown>;
  changePlan: (business: BusinessSummary, plan: Plan) => Promise<void>;
  remove: (business: BusinessSummary) => Promise<void>;
  inviteAdmin: () => Promise<void>;
  dismissInvitation: () => void;
}

export const useAdminStore = createStore<AdminState>((set, get) => {
  const pager = pagerOf<BusinessSummary>(
    () => get().businesses,
    (businesses) => set({ businesses }),
  );
  const loadOverview = loaderOf<Overview>((overview) => set({ overview }));

  /** Leaves the row alone if a later choice has moved it on already. */
  function swapPlan(id: string, from: Plan, to: Plan): void {
    pager.edit((rows) =>
      rows.map((row) => (row.id === id && row.plan === from ? { ...row, plan: to } : row)),
    );
  }

  return {
    businesses: LOADING,
    overview: LOADING,
    invitation: undefined,
    loadMore: pager.loadMore,

    search: (term) =>
      pager.load((cursor) =>
        api.GET('/admin/businesses', { params: { query: { q: term || undefined, cursor } } }),
      ),

    loadOverview: () => loadOverview(api.GET('/admin/overview')),

    async changePlan({ id, plan: previous }, plan) {
      swapPlan(id, previous, plan);
      const { error } = await api.PUT(`${BUSINESS}/plan`, {
        params: { path: { businessId: id } },
        body: { plan },
      });
      if (!error) return toast.success('Plan actualizado con éxito.');
      swapPlan(id, plan, previous);
      toast.failure(failureOf(error, 'Error al actualizar el plan.'));
    },

    async remove({ id, name }) {
      const { error } = await api.DELETE(BUSINESS, { params: { path: { businessId: id } } });
      if (error) return toast.failure(failureOf(error, 'No se pudo eliminar el negocio.'));
      pager.edit((rows) => rows.filter((row) => row.id !== id));
      toast.success(`Negocio "${name}" eliminado.`);
      get().loadOverview();
    },

    async inviteAdmin() {
      const { data, error } = await api.POST('/admin/invitations', { body: {} });
      if (error) toast.failure(failureOf(error, 'No se pudo crear la invitación.'));
      else set({ invitation: data });
    },

    dismissInvitation: () => set({ invitation: undefined }),
  };
});
