import { WalletCards } from 'lucide-react';
import { type ReactNode, useEffect, useMemo, useState } from 'react';
import { Link } from 'react-router';
import type { Problem } from '@/shared/api/types';
import { countOf } from '@/shared/format/text';
import { useLoad } from '@/shared/hooks/useLoad';
import { cardPath } from '@/shared/kept-card/cardAddress';
import { useKeptFact } from '@/shared/kept-card/changes';
import { forgetCard, type ShownCard } from '@/shared/kept-card/keeping';
import { keptCards } from '@/shared/kept-card/keptCard';
import { keptCardLoader } from '@/shared/kept-card/keptCardLoader';
import { followEndings } from '@/shared/kept-card/subscriptionEndings';
import { StampCard } from '@/shared/stamp-card/StampCard';
import { Button } from '@/shared/ui/controls/Button';
import { EmptyState } from '@/shared/ui/feedback/EmptyState';
import { Badge } from '@/shared/ui/feedback/Notice';
import { Note } from '@/shared/ui/layout/Layout';
import { PageHeader } from '@/shared/ui/layout/PageHeader';
import { Panel } from '@/shared/ui/layout/Panel';
import styles from './MyCardsPage.module.css';

export default function MyCardsPage(): ReactNode {
  useKeptFact(() => JSON.stringify(keptCards()));
  useEffect(followEndings, []);
  const cards = keptCards().sort((a, b) => a.business.name.localeCompare(b.business.name, 'es'));

  return (
    <main className={styles.page} tabIndex={-1}>
      {cards.length === 0 ? (
        <EmptyState
          icon={WalletCards}
          title="Aún no guardas tarjetas en este celular"
          description="Escanea el código QR de un negocio, abre tu tarjeta y toca «Guardar en este celular»."
          isPage
        />
      ) : (
        <>
          <PageHeader title="Mis tarjetas" description="Las que guardaste en este celular." />
          <ul className={styles.cards} aria-label="Mis tarjetas">
            {cards.map(({ business, card }) => (
              <ListedCard key={business.slug} business={business} card={card} />
            ))}
          </ul>
        </>
      )}
    </main>
  );
}

function ListedCard({ business, card }: ShownCard): ReactNode {
  const { slug, name, cardSettings, program } = business;
  const { customerId, giftsWaiting } = card;
  const address = useMemo(() => ({ slug, customerId }), [slug, customerId]);
  const [problem, setProblem] = useState<Problem>();
  const [loader] = useState(() => keptCardLoader(setProblem));
  useLoad(loader, address);

  if (problem?.code === 'business_not_found') {
    return (
      <li>
        <Panel
          title={name}
          description="Este negocio cerró su tarjeta. Si la reabre, la tuya vuelve a aparecer aquí."
        >
          <Button variant="secondary" onClick={() => forgetCard(slug)}>
            Quitarla de este celular
          </Button>
        </Panel>
      </li>
    );
  }

  return (
    <li>
      <StampCard
        design={cardSettings}
        stamps={card.stamps}
        rewardsReady={card.rewardsReady}
        milestones={program.milestones}
        holderName={card.name}
      />
      <div className={styles.caption}>
        <Link to={cardPath(address)}>Abrir la de {name}</Link>
        {giftsWaiting > 0 && <Badge tone="success">{countOf(giftsWaiting, 'regalo')}</Badge>}
      </div>
      {problem && <Note>No se pudo actualizar. Así estaba la última vez.</Note>}
    </li>
  );
}
