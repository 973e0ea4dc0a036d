import { Smartphone } from 'lucide-react';
import type { ReactNode } from 'react';
import type { SecondFactorOffer } from '@/shared/api/types';
import { Form } from '@/shared/forms/Form';
import { AppCodeField, checkCode } from '@/shared/forms/SecondFactorField';
import { useForm } from '@/shared/forms/useForm';
import { Button, ButtonLink } from '@/shared/ui/controls/Button';
import { Note } from '@/shared/ui/layout/Layout';
import { CopyableValue } from '@/shared/ui/sharing/CopyableValue';
import { QrCode } from '@/shared/ui/sharing/QrCode';
import styles from './Security.module.css';
import { useSecondFactorStore } from './secondFactorStore';

interface SetUpFormProps {
  offer: SecondFactorOffer;
  onClose: () => void;
}

export function SetUpForm({ offer: { secret, uri }, onClose }: SetUpFormProps): ReactNode {
  const confirm = useSecondFactorStore((state) => state.confirm);
  const form = useForm({
    initial: { code: '' },
    validate: ({ code }) => ({ code: checkCode(code) }),
    submit: ({ code }) => confirm(code),
    onDone: onClose,
  });
  const cancel = (
    <Button variant="secondary" onClick={onClose}>
      Cancelar
    </Button>
  );

  return (
    <Form form={form} submitLabel="Confirmar" busyLabel="Comprobando..." secondaryAction={cancel}>
      <p>
        <strong>1. Agrega Lealtad a una app de autenticación,</strong> como Google Authenticator o
        Microsoft Authenticator. Escanea el QR con ella, ábrela desde aquí o pégale la clave.
      </p>
      <div className={styles.qr}>
        <QrCode text={uri} label="Código QR para tu app de autenticación" />
      </div>
      <ButtonLink to={uri} reloadDocument variant="secondary" icon={Smartphone}>
        Abrir la app en este dispositivo
      </ButtonLink>
      <CopyableValue label="Clave" value={secret} copyLabel="Copiar clave" />
      <p>
        <strong>2. Escribe el código que te da.</strong>
      </p>
      <AppCodeField {...form.field('code')} />
      <Note>Al confirmar se cierra tu sesión en los demás dispositivos.</Note>
    </Form>
  );
}
