import type { ReactNode } from 'react';
import { Form } from '@/shared/forms/Form';
import { PasswordField } from '@/shared/forms/fields';
import { checkPassword } from '@/shared/forms/rules';
import { useForm } from '@/shared/forms/useForm';
import { useWorkspace } from '@/shared/session/workspace';
import { Button } from '@/shared/ui/controls/Button';
import { Dialog } from '@/shared/ui/dialogs/Dialog';
import { ArchiveLink } from './ArchiveLink';
import styles from './Ownership.module.css';
import { useOwnershipStore } from './ownershipStore';

export function CloseDialog({ onClose }: { onClose: () => void }): ReactNode {
  const { business } = useWorkspace();
  const closeBusiness = useOwnershipStore((state) => state.closeBusiness);
  const form = useForm({
    initial: { password: '' },
    validate: ({ password }) => ({ password: checkPassword(password) }),
    submit: closeBusiness,
    onDone: onClose,
  });
  const cancel = (
    <Button variant="secondary" onClick={onClose}>
      Cancelar
    </Button>
  );
  return (
    <Dialog title={`¿Cerrar ${business.name}?`} onClose={onClose}>
      <ul className={styles.consequences}>
        <li>Desde ahora tus clientes no verán su tarjeta, y nadie podrá dar sellos ni canjear.</li>
        <li>Tienes 30 días para reabrirlo, con todo como estaba.</li>
        <li>Después se borra para siempre, con sus clientes y su historial.</li>
      </ul>
      <p>Antes de cerrar, guarda una copia.</p>
      <ArchiveLink />
      <Form
        form={form}
        submitLabel="Sí, cerrar el negocio"
        busyLabel="Cerrando..."
        secondaryAction={cancel}
      >
        <PasswordField label="Tu Contraseña" {...form.field('password')} />
      </Form>
    </Dialog>
  );
}
