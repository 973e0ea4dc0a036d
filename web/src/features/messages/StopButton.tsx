import { type ReactNode, useState } from 'react';
import type { Promotion } from '@/shared/api/types';
import { Button } from '@/shared/ui/controls/Button';
import { ConfirmDialog } from '@/shared/ui/dialogs/Dialog';
import { stopPromotion } from './promotionCalls';

export function StopButton({ promotion }: { promotion: Promotion }): ReactNode {
  const [isConfirming, setIsConfirming] = useState(false);
  const isWinBack = promotion.audience === 'absent';
  return (
    <>
      <Button variant="secondary" aria-haspopup="dialog" onClick={() => setIsConfirming(true)}>
        {isWinBack ? 'Apagar' : 'Detener'}
      </Button>
      {isConfirming && (
        <ConfirmDialog
          title={isWinBack ? '¿Apagar el mensaje para que vuelvan?' : '¿Detener la promoción?'}
          confirmLabel={isWinBack ? 'Sí, apagar' : 'Sí, detener'}
          onConfirm={() => stopPromotion(promotion)}
          onClose={() => setIsConfirming(false)}
        >
          <p>
            No se le enviará a nadie más, y se cierra su lista de WhatsApp. Lo que ya salió no se
            puede retirar{promotion.gift && ', y los regalos que ya diste siguen valiendo'}.
          </p>
        </ConfirmDialog>
      )}
    </>
  );
}
