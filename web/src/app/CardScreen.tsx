import { type ComponentType, lazy, type ReactNode } from 'react';
import { CardPage } from '@/features/public-card/CardPage';
import type { OwnCardProps } from '@/shared/kept-card/keeping';
import { Button } from '@/shared/ui/controls/Button';

// Only a card with its key pays for these downloads, and the card stays on screen if they fail.
const OwnCard = lazy<ComponentType<OwnCardProps>>(() =>
  import('@/features/own-card/OwnCard').catch(() => ({ default: LoadAgain })),
);
const LapseNews = lazy<ComponentType<OwnCardProps>>(() =>
  import('@/features/own-card/LapseNews').catch(() => ({ default: () => null })),
);

export default function CardScreen(): ReactNode {
  return <CardPage keyedParts={{ OwnCard, LapseNews }} />;
}

function LoadAgain(): ReactNode {
  return (
    <Button variant="quiet" onClick={() => location.reload()}>
      No se cargó el resto de tu tarjeta. Recargar
    </Button>
  );
}
