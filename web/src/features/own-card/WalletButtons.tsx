import { WalletCards } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import { api } from '@/shared/api/client';
import { type Failure, failureOf } from '@/shared/api/failure';
import type { Problem } from '@/shared/api/types';
import { useIsOnScreen } from '@/shared/hooks/useIsOnScreen';
import { type CardAccess, keyed } from '@/shared/kept-card/cardAddress';
import { refreshScreen } from '@/shared/live/refresh';
import { useSiteStore } from '@/shared/site/siteStore';
import { ActionButton } from '@/shared/ui/controls/Button';
import { FailureNotice } from '@/shared/ui/feedback/Notice';
import { type Wallet, walletsFor } from './walletsFor';

const NAMES = { apple: 'Apple Wallet', google: 'la Billetera de Google' };

export function WalletButtons({ access }: { access: CardAccess }): ReactNode {
  const offered = useSiteStore(({ site }) => site?.wallets);
  const [failure, setFailure] = useState<Failure>();
  const isOnScreen = useIsOnScreen();

  async function add(wallet: Wallet): Promise<void> {
    setFailure(undefined);
    const { data, error } = await api.GET(
      `/public/{slug}/cards/{customerId}/passes/${wallet}`,
      keyed(access),
    );
    // The phone may be in someone else's hands by now.
    if (!isOnScreen()) return;
    if (!error) return location.assign(data.url);
    setFailure(walletFailure(wallet, error));
    // The key may have been replaced.
    refreshScreen();
  }

  return (
    <>
      {walletsFor(navigator.userAgent)
        .filter((wallet) => offered?.[wallet])
        .map((wallet) => (
          <ActionButton
            key={wallet}
            variant="secondary"
            icon={WalletCards}
            action={() => add(wallet)}
          >
            Agregar a {NAMES[wallet]}
          </ActionButton>
        ))}
      {failure && <FailureNotice failure={failure} />}
    </>
  );
}

function walletFailure(wallet: Wallet, problem: Problem): Failure {
  const message = `No se pudo agregar a ${NAMES[wallet]}.`;
  return problem.code === 'wallet_unavailable'
    ? { message, cause: 'Google no respondió. Inténtalo en unos minutos.' }
    : failureOf(problem, message);
}
