import { api } from '@/shared/api/client';
import { type Failure, failureOf } from '@/shared/api/failure';
import type { Invitation, InvitedRole, Member, Page, PendingInvitation } from '@/shared/api/types';
import { currentBusiness } from '@/shared/session/sessionStore';
import { createStore } from '@/shared/store/createStore';
import { LOADING, loaderOf, type Remote } from '@/shared/store/remote';
import { toast } from '@/shared/toasts/toastStore';

const MEMBERS = '/businesses/{businessId}/members';
const INVITATIONS = '/businesses/{businessId}/invitations';

interface TeamState {
  members: Remote<Page<Member>>;
  invitations: Remote<Page<PendingInvitation>>;
  /** The invitation just made. The server keeps only a hash, so its link shows this once. */
  issued: (Invitation & { email: string }) | undefined;
  load: () => Promise<unknown>;
  invite: (details: { email: string; role: InvitedRole }) => Promise<Failure | undefined>;
  dismissIssued: () => void;
  cancelInvitation: (invitationId: string) => Promise<void>;
  removeMember: (member: Member) => Promise<void>;
}

export const useTeamStore = createStore<TeamState>((set, get) => {
  const loadMembers = loaderOf<Page<Member>>((members) => set({ members }));
  const loadInvitations = loaderOf<Page<PendingInvitation>>((invitations) => set({ invitations }));
  return {
    members: LOADING,
    invitations: LOADING,
    issued: undefined,

    load() {
      const params = { path: currentBusiness() };
      return Promise.all([
        loadMembers(api.GET(MEMBERS, { params })),
        loadInvitations(api.GET(INVITATIONS, { params })),
      ]);
    },

    async invite({ email, role }) {
      const { data, error } = await api.POST(INVITATIONS, {
        params: { path: currentBusiness() },
        body: { role, email: email.trim() || undefined },
      });
      if (error) return failureOf(error, 'No se pudo crear la invitación.');
      set({ issued: { ...data, email: email.trim() } });
      get().load();
      return undefined;
    },

    dismissIssued: () => set({ issued: undefined }),

    async cancelInvitation(invitationId) {
      const path = { ...currentBusiness(), invitationId };
      const { error } = await api.DELETE(`${INVITATIONS}/{invitationId}`, { params: { path } });
      if (error) return toast.failure(failureOf(error, 'No se pudo cancelar la invitación.'));
      toast.success('Invitación cancelada.');
      await get().load();
    },

    async removeMember({ id, name }) {
      const path = { ...currentBusiness(), memberId: id };
      const { error } = await api.DELETE(`${MEMBERS}/{memberId}`, { params: { path } });
      if (error) return toast.failure(failureOf(error, 'No se pudo quitar a esta persona.'));
      toast.success(`${name} ya no es parte del equipo.`);
      await get().load();
    },
  };
});
