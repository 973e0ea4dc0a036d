import { useMemo } from 'react';
import { useLoad } from '@/shared/hooks/useLoad';
import { useOnReturn } from '@/shared/hooks/useOnReturn';
import { usePublicCardStore } from './publicCardStore';

/** Loads a card, and again whenever its holder looks back at their phone. Returns the reload. */
export function useCardLoad(slug: string, customerId: string): () => Promise<unknown> {
  const loadCard = usePublicCardStore((state) => state.loadCard);
  const address = useMemo(() => ({ slug, customerId }), [slug, customerId]);
  const reload = useLoad(loadCard, address);
  useOnReturn(reload);
  return reload;
}
