import type { ReactNode } from 'react';
import { hasGifts } from '@/shared/programme/rules';
import { useWorkspace } from '@/shared/session/workspace';
import { Entry } from '@/shared/ui/data/Entry';
import { Rows } from '@/shared/ui/data/Rows';
import { Panel } from '@/shared/ui/layout/Panel';

export function AutomaticNotices(): ReactNode {
  const { program } = useWorkspace().business;
  return (
    <Panel
      title="Avisos que salen solos"
      description="Van a quien activó los avisos en su tarjeta. No son promociones, y no tienes que hacer nada."
    >
      <Rows label="Avisos que salen solos">
        <li>
          <Entry title="Su recompensa está lista">Al llenar su tarjeta.</Entry>
        </li>
        <li>
          <Entry title="Tiene un regalo">
            {hasGifts(program)
              ? 'Al ganarlo. El de cumpleaños, entre 9:00 y 20:00.'
              : 'Solo si activas regalos en tu programa.'}
          </Entry>
        </li>
        <li>
          <Entry title="Sus sellos están por vencer">
            {program.expiryMonths
              ? 'Una vez, cuando faltan 7 días o menos.'
              : 'Solo si activas el vencimiento en tu programa.'}
          </Entry>
        </li>
      </Rows>
    </Panel>
  );
}
