import type { ReactNode } from 'react';
import type { Member } from '@/shared/api/types';
import { Form } from '@/shared/forms/Form';
import { PasswordField } from '@/shared/forms/fields';
import { checkPassword, checkRequired } from '@/shared/forms/rules';
import { useForm } from '@/shared/forms/useForm';
import { positionOf } from '@/shared/session/roles';
import { Button, ButtonLink } from '@/shared/ui/controls/Button';
import { SelectField } from '@/shared/ui/controls/Field';
import { Dialog } from '@/shared/ui/dialogs/Dialog';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { Actions } from '@/shared/ui/layout/Layout';
import { useOwnershipStore } from './ownershipStore';

interface Closable {
  onClose: () => void;
}

export function TransferDialog({ onClose }: Closable): ReactNode {
  const { members, membersLoader } = useOwnershipStore();
  const others = members.value?.items.filter((member) => positionOf(member) !== 'owner') ?? [];
  return (
    <Dialog title="Traspasar el negocio" onClose={onClose}>
      {others.length > 0 ? (
        <TransferForm members={others} onClose={onClose} />
      ) : (
        <>
          <Loaded
            remote={members}
            errorMessage="No se pudo cargar el equipo."
            onRetry={membersLoader.refresh}
          >
            {() => <p>Primero invita a tu equipo a la persona que se quedará con el negocio.</p>}
          </Loaded>
          <Actions>
            <Button variant="secondary" onClick={onClose}>
              Cancelar
            </Button>
            <ButtonLink to="/app/equipo">Ir a Equipo</ButtonLink>
          </Actions>
        </>
      )}
    </Dialog>
  );
}

function TransferForm({ members, onClose }: Closable & { members: Member[] }): ReactNode {
  const offerTransfer = useOwnershipStore((state) => state.offerTransfer);
  const form = useForm({
    initial: { memberId: '', password: '' },
    validate: ({ memberId, password }) => ({
      memberId: checkRequired(memberId, 'Elige a quién se lo traspasas.'),
      password: checkPassword(password),
    }),
    submit: offerTransfer,
    onDone: onClose,
  });
  const cancel = (
    <Button variant="secondary" onClick={onClose}>
      Cancelar
    </Button>
  );
  return (
    <Form form={form} submitLabel="Ofrecer Traspaso" secondaryAction={cancel}>
      <p>
        Tendrá 7 días para aceptar. Entonces el negocio será suyo, con sus clientes y su historial.
        Tú quedarás como socio, y podrá quitarte del equipo.
      </p>
      <SelectField label="Nuevo Dueño" {...form.field('memberId')}>
        <option value="">Elige a alguien de tu equipo</option>
        {members.map(({ id, name, email }) => (
          <option key={id} value={id}>
            {name} ({email})
          </option>
        ))}
      </SelectField>
      <PasswordField label="Tu Contraseña" {...form.field('password')} />
    </Form>
  );
}
