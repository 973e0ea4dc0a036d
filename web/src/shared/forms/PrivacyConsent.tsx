import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Checkbox } from '../ui/controls/Checkbox';
import { Note } from '../ui/layout/Layout';

interface PrivacyConsentProps {
  business: { name: string; slug: string; address: string };
  isAccepted: boolean;
  /** True when the customer reads it themselves, rather than staff on their behalf. */
  isOwn?: boolean;
  onChange: (changes: { acceptsPromotions: boolean }) => void;
}

/** The optional consent and the short privacy notice that go with every enrolment. */
export function PrivacyConsent({
  business,
  isAccepted,
  isOwn,
  onChange,
}: PrivacyConsentProps): ReactNode {
  const { name, slug, address } = business;
  return (
    <>
      <Checkbox
        isChecked={isAccepted}
        onChange={(acceptsPromotions) => onChange({ acceptsPromotions })}
      >
        {isOwn ? 'Quiero' : 'Me dijo que quiere'} recibir promociones por WhatsApp o notificación
      </Checkbox>
      <Note>
        {name}
        {address && `, con domicilio en ${address},`} es responsable de estos datos y los usa para
        llevar la tarjeta y, solo con permiso, enviar promociones.{' '}
        <Link to={`/privacidad/${slug}`} target="_blank">
          Aviso de privacidad
        </Link>
      </Note>
    </>
  );
}
