import { type ReactNode, useLayoutEffect, useRef, useState } from 'react';
import { formatMoment } from '@/shared/format/dates';
import { useSessionStore } from '@/shared/session/sessionStore';
import type { Workspace } from '@/shared/session/workspace';
import { ActionButton, Button } from '@/shared/ui/controls/Button';
import { ConfirmDialog } from '@/shared/ui/dialogs/Dialog';
import { Notice, type Tone } from '@/shared/ui/feedback/Notice';
import { shieldPage } from '@/shared/writes/secondTap';
import styles from './Ownership.module.css';
import { useOwnershipStore } from './ownershipStore';

/** Above every page: that the business is closed, or that it is being offered to this member. */
export function OwnershipBanners({ workspace }: { workspace: Workspace }): ReactNode {
  const { business, role, isPartner } = workspace;
  const { closure, transfer } = business;
  const userId = useSessionStore(({ account }) => account.value?.user.id);
  const { cancelTransfer, reopenBusiness } = useOwnershipStore();
  const offer = transfer?.memberId === userId ? transfer : null;
  useShieldOnChange([closure, offer].filter(Boolean).length);

  return (
    <>
      {closure && (
        <Banner tone="alert">
          <p>
            <strong>Este negocio está cerrado.</strong> No da sellos ni canjea, y se borrará para
            siempre el {formatMoment(closure.deletesAt, business)}
          </p>
          {role === 'owner' && !isPartner ? (
            <div className={styles.buttons}>
              <ActionButton action={reopenBusiness}>Reabrir</ActionButton>
            </div>
          ) : (
            <p>Solo el dueño puede reabrirlo.</p>
          )}
        </Banner>
      )}
      {offer && (
        <Banner tone="info">
          <p>
            <strong>Te quieren traspasar {business.name}.</strong> Puedes responder hasta el{' '}
            {formatMoment(offer.expiresAt, business)}
          </p>
          <div className={styles.buttons}>
            <Acceptance businessName={business.name} />
            <ActionButton variant="secondary" action={cancelTransfer}>
              No, gracias
            </ActionButton>
          </div>
        </Banner>
      )}
    </>
  );
}

/** The question is part of the offer, so it goes when the offer does. */
function Acceptance({ businessName }: { businessName: string }): ReactNode {
  const acceptTransfer = useOwnershipStore((state) => state.acceptTransfer);
  const [isAsking, setIsAsking] = useState(false);
  return (
    <>
      <Button onClick={() => setIsAsking(true)}>Aceptar</Button>
      {isAsking && (
        <ConfirmDialog
          title={`¿Quedarte con ${businessName}?`}
          confirmLabel="Sí, aceptar el negocio"
          variant="primary"
          onConfirm={acceptTransfer}
          onClose={() => setIsAsking(false)}
        >
          <p>
            Serás el dueño, y responderás por el negocio y por los datos de sus clientes. Quien hoy
            es el dueño quedará como socio.
          </p>
        </ConfirmDialog>
      )}
    </>
  );
}

function Banner({ tone, children }: { tone: Tone; children: ReactNode }): ReactNode {
  return (
    <div className={styles.banner} data-screen-only>
      <Notice tone={tone}>{children}</Notice>
    </div>
  );
}

/** A banner that comes or goes moves every button below it. */
function useShieldOnChange(bannerCount: number): void {
  const shown = useRef(bannerCount);
  useLayoutEffect(() => {
    if (shown.current !== bannerCount) shieldPage();
    shown.current = bannerCount;
  }, [bannerCount]);
}
