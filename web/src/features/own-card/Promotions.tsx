import { Megaphone } from 'lucide-react';
import type { ReactNode } from 'react';
import type { CardAccess } from '@/shared/kept-card/cardAddress';
import type { ShownCard } from '@/shared/kept-card/keeping';
import { ActionButton } from '@/shared/ui/controls/Button';
import { Note } from '@/shared/ui/layout/Layout';
import { useOwnCardStore } from './ownCardStore';
import { Topic } from './Topic';

/** Her yes. Her no needs no key, so it is in every card's small print. */
export function Promotions({
  shown: { business, card },
  access,
}: {
  shown: ShownCard;
  access: CardAccess;
}): ReactNode {
  const accept = useOwnCardStore((state) => state.acceptPromotions);
  if (card.acceptsPromotions) return null;
  return (
    <Topic icon={Megaphone} title="Promociones">
      <Note>
        De {business.name}, por notificación o WhatsApp. A lo mucho una por semana, y te das de baja
        cuando quieras.
      </Note>
      <ActionButton variant="secondary" action={() => accept(access)}>
        Sí, quiero promociones
      </ActionButton>
    </Topic>
  );
}
