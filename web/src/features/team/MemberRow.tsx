import { UserCog, UserMinus } from 'lucide-react';
import { type ReactNode, useState } from 'react';
import type { Member } from '@/shared/api/types';
import { Form } from '@/shared/forms/Form';
import { useForm } from '@/shared/forms/useForm';
import { positionOf, ROLE_NAMES } from '@/shared/session/roles';
import { Button } from '@/shared/ui/controls/Button';
import { Choice } from '@/shared/ui/controls/Choice';
import { Entry } from '@/shared/ui/data/Entry';
import { Dialog } from '@/shared/ui/dialogs/Dialog';
import { Note } from '@/shared/ui/layout/Layout';
import { RemovalDialog } from './RemovalDialog';
import { type GivenRole, ROLE_OPTIONS } from './roleOptions';
import { isOneself, useTeamStore } from './teamStore';

interface MemberDialogProps {
  member: Member;
  onClose: () => void;
}

export function MemberRow({ member }: { member: Member }): ReactNode {
  const [dialog, setDialog] = useState<'role' | 'removal'>();
  const close = (): void => setDialog(undefined);
  const position = positionOf(member);
  return (
    <li>
      <Entry title={member.name}>
        {ROLE_NAMES[position]} · {member.email}
      </Entry>
      {position !== 'owner' && (
        <>
          <Button
            variant="quiet"
            icon={UserCog}
            aria-label={`Cambiar el puesto de ${member.name}`}
            title="Cambiar de puesto"
            onClick={() => setDialog('role')}
          />
          <Button
            variant="quiet"
            icon={UserMinus}
            aria-label={`Quitar a ${member.name}`}
            title="Quitar del equipo"
            onClick={() => setDialog('removal')}
          />
          {dialog === 'role' && <RoleDialog member={member} role={position} onClose={close} />}
          {dialog === 'removal' && <RemovalDialog member={member} onClose={close} />}
        </>
      )}
    </li>
  );
}

function RoleDialog({ member, role, onClose }: MemberDialogProps & { role: GivenRole }): ReactNode {
  const changeRole = useTeamStore((state) => state.changeRole);
  const form = useForm({
    initial: { role },
    submit: (chosen) => changeRole(member, chosen.role),
    onDone: onClose,
  });
  const cancel = (
    <Button variant="secondary" onClick={onClose}>
      Cancelar
    </Button>
  );
  return (
    <Dialog title={`Puesto de ${member.name}`} onClose={onClose}>
      <Form form={form} submitLabel="Cambiar Puesto" secondaryAction={cancel}>
        <Choice
          legend="Nuevo puesto"
          options={ROLE_OPTIONS}
          value={form.values.role}
          onChange={(chosen) => form.change({ role: chosen })}
        />
        {role === 'partner' && (
          <Note>
            {isOneself(member.id)
              ? 'Si dejas de ser socio, solo el dueño u otro socio podrá devolverte el puesto. Se cancelan tus invitaciones y tus códigos de caja sin usar.'
              : 'Si deja de ser socio, se cancelan sus invitaciones y sus códigos de caja sin usar.'}
          </Note>
        )}
      </Form>
    </Dialog>
  );
}
