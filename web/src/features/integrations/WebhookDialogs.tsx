import type { ReactNode } from 'react';
import type { Webhook } from '@/shared/api/types';
import { FormDialog } from '@/shared/forms/FormDialog';
import { useEditForm } from '@/shared/forms/useEditForm';
import { useForm } from '@/shared/forms/useForm';
import { ConfirmDialog } from '@/shared/ui/dialogs/Dialog';
import { ALL_TYPES, choiceOf, tellTypes, typesIn } from './typeChoice';
import { checkWebhook, WebhookFields } from './WebhookFields';
import { useWebhooksStore } from './webhooksStore';

interface WebhookDialogProps {
  webhook: Webhook;
  onClose: () => void;
}

export function NewWebhookDialog({ onClose }: { onClose: () => void }): ReactNode {
  const add = useWebhooksStore((state) => state.add);
  const form = useForm({
    initial: { url: '', types: ALL_TYPES },
    validate: checkWebhook,
    submit: add,
    onDone: onClose,
  });
  return (
    <FormDialog title="Nuevo webhook" form={form} submitLabel="Agregar" onClose={onClose}>
      <WebhookFields form={form} />
    </FormDialog>
  );
}

export function EditWebhookDialog({ webhook, onClose }: WebhookDialogProps): ReactNode {
  const change = useWebhooksStore((state) => state.change);
  const form = useEditForm({
    draft: `webhook ${webhook.id}`,
    saved: { url: webhook.url, types: choiceOf(webhook.types) },
    etag: undefined,
    labels: { url: 'Dirección', types: 'Eventos' },
    tell: (name, value = '') => (name === 'types' ? tellTypes(typesIn(value)) : value),
    validate: checkWebhook,
    save: (changes) => change(webhook, changes),
    onDone: onClose,
  });
  return (
    <FormDialog title="Editar webhook" form={form} submitLabel="Guardar" onClose={onClose}>
      <WebhookFields form={form} />
    </FormDialog>
  );
}

export function RotateSecretDialog({ webhook, onClose }: WebhookDialogProps): ReactNode {
  const rotateSecret = useWebhooksStore((state) => state.rotateSecret);
  return (
    <ConfirmDialog
      title="¿Cambiar el secreto?"
      confirmLabel="Sí, cambiarlo"
      variant="primary"
      onConfirm={() => rotateSecret(webhook)}
      onClose={onClose}
    >
      <p>
        Verás el nuevo una sola vez. El de ahora sirve un día más, para que te dé tiempo de
        cambiarlo en el otro sistema. Cualquier otro anterior deja de servir ya.
      </p>
    </ConfirmDialog>
  );
}

export function RemoveWebhookDialog({
  webhook,
  onRemoved,
  onClose,
}: WebhookDialogProps & { onRemoved: () => void }): ReactNode {
  const remove = useWebhooksStore((state) => state.remove);
  return (
    <ConfirmDialog
      title="¿Eliminar este webhook?"
      confirmLabel="Sí, eliminar"
      onConfirm={() => remove(webhook, onRemoved)}
      onClose={onClose}
    >
      <p>Deja de recibir eventos, y se descartan los que le falten por entregar.</p>
    </ConfirmDialog>
  );
}
