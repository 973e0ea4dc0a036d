import { type ReactNode, useState } from 'react';
import type { Member } from '@/shared/api/types';
import { hostOf } from '@/shared/integrations/calls';
import { Checkbox } from '@/shared/ui/controls/Checkbox';
import { ConfirmDialog } from '@/shared/ui/dialogs/Dialog';
import { Note } from '@/shared/ui/layout/Layout';
import { isOneself, useTeamStore } from './teamStore';

const LEAVING = {
  title: '¿Salir del equipo?',
  confirmLabel: 'Sí, salir del equipo',
  effect: 'Perderás el acceso de inmediato, y para volver necesitarás otra invitación.',
  tills: 'Desvincular también las cajas que vinculaste',
  tillsHint: 'Hazlo si te quedas con alguno de esos dispositivos.',
  integrations: 'Revocar también las claves y los webhooks que creaste',
};

function removalOf({ name }: Member): typeof LEAVING {
  return {
    title: `¿Quitar a ${name}?`,
    confirmLabel: 'Sí, quitar del equipo',
    effect: 'Perderá el acceso de inmediato. Lo que hizo seguirá en el historial, con su nombre.',
    tills: 'Desvincular también las cajas que vinculó',
    tillsHint: 'Hazlo si se queda con alguno de esos dispositivos.',
    integrations: 'Revocar también las claves y los webhooks que creó',
  };
}

interface RemovalDialogProps {
  member: Member;
  onClose: () => void;
}

export function RemovalDialog({ member, onClose }: RemovalDialogProps): ReactNode {
  const { tills, keys, webhooks, removeMember } = useTeamStore();
  const [revokesTills, setRevokesTills] = useState(false);
  const [revokesIntegrations, setRevokesIntegrations] = useState(false);
  const isTheirs = ({ createdBy }: { createdBy: string }): boolean => createdBy === member.id;
  const tillNames = tills.value?.items.filter(isTheirs).map(({ name }) => name);
  const integrationNames = keys.value &&
    webhooks.value && [
      ...keys.value.items.filter(isTheirs).map(({ name }) => name),
      ...webhooks.value.items.filter(isTheirs).map(hostOf),
    ];
  // Until they are known, only a partner is likely to have made any.
  const mayHave = (names?: string[]): boolean => (names ? names.length > 0 : member.isPartner);
  const words = isOneself(member.id) ? LEAVING : removalOf(member);
  return (
    <ConfirmDialog
      title={words.title}
      confirmLabel={words.confirmLabel}
      onConfirm={() =>
        removeMember(member, {
          tills: revokesTills && mayHave(tillNames),
          integrations: revokesIntegrations && mayHave(integrationNames),
        })
      }
      onClose={onClose}
    >
      <p>{words.effect}</p>
      {mayHave(tillNames) && (
        <>
          <Checkbox isChecked={revokesTills} onChange={setRevokesTills}>
            {words.tills}
            {tillNames && `: ${tillNames.join(', ')}`}
          </Checkbox>
          <Note>{words.tillsHint} Si no, seguirán dando sellos.</Note>
        </>
      )}
      {mayHave(integrationNames) && (
        <>
          <Checkbox isChecked={revokesIntegrations} onChange={setRevokesIntegrations}>
            {words.integrations}
            {integrationNames && `: ${integrationNames.join(', ')}`}
          </Checkbox>
          <Note>
            Los sistemas que los usan se desconectan. Si no, quien tenga una de esas claves conserva
            su acceso, y los webhooks siguen avisando.
          </Note>
        </>
      )}
    </ConfirmDialog>
  );
}
