import { create } from 'zustand';
import { api } from '../api/client';
import type { Site } from '../api/types';

interface SiteState {
  /** Every page works without it, so nothing waits for it. */
  site: Site | undefined;
  load: () => Promise<void>;
  /** Takes the route's pattern, never the address, which may name a business or a customer. */
  reportPageView: (route: string) => void;
}

export const useSiteStore = create<SiteState>((set) => ({
  site: undefined,

  async load() {
    const { data } = await api.GET('/site');
    if (data) set({ site: data });
  },

  reportPageView(route) {
    api.POST('/page-views', { body: { route } });
  },
}));

/** The address at which a business's customers find their cards. */
export function usePublicLink(slug: string): string {
  const origin = useSiteStore(({ site }) => site?.publicUrl) ?? location.origin;
  return `${origin.replace(/\/$/, '')}/view/${slug}`;
}

/** A link that writes to whoever runs this server, if they have given an address. */
export function useOperatorMailto(subject: string): string | undefined {
  const email = useSiteStore(({ site }) => site?.operatorEmail);
  return email ? `mailto:${email}?subject=${encodeURIComponent(subject)}` : undefined;
}
