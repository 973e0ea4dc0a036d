import { SquarePlus } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { IS_IOS, IS_IOS_APP } from '@/shared/device/platform';
import { tabMemory } from '@/shared/device/storage';
import { keepOnDevice, type ShownCard } from '@/shared/kept-card/keeping';
import { keptCard } from '@/shared/kept-card/keptCard';
import { Button } from '@/shared/ui/controls/Button';
import { IosSteps } from './IosSteps';
import { useInstallPrompt } from './useInstallPrompt';

const STARTED = 'started';

/** The way onto the home screen, where the browser has one. */
export function HomeScreenOffer({
  business,
  card,
  cardKey,
}: ShownCard & { cardKey: string | undefined }): ReactNode {
  const { slug } = business;
  const [areStepsShown, setAreStepsShown] = useState(false);
  const install = useInstallPrompt(keepIfRoom);

  /** Someone else's card is never replaced without a tap that says so. */
  function keepIfRoom(): void {
    if (!keptCard(slug)) keepOnDevice({ business, card });
  }

  // An iOS app keeps the card that it starts on, or it could not open without a connection.
  useEffect(() => {
    if (!IS_IOS_APP || tabMemory.recall(STARTED)) return;
    tabMemory.remember(STARTED, true);
    keepIfRoom();
  });

  if (areStepsShown) {
    const address = { slug, customerId: card.customerId };
    return <IosSteps {...address} cardKey={cardKey} onDone={() => setAreStepsShown(false)} />;
  }
  const start = IS_IOS && !IS_IOS_APP ? () => setAreStepsShown(true) : install;
  return (
    start && (
      <Button variant="secondary" icon={SquarePlus} onClick={start}>
        Agregar a mi pantalla de inicio
      </Button>
    )
  );
}
