import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { CardSettings, Plan } from '@/shared/api/types';
import { Checkbox } from '@/shared/ui/controls/Checkbox';
import { Note } from '@/shared/ui/layout/Layout';
import { PictureUpload } from './PictureUpload';

interface PaidBrandingProps {
  plan: Plan;
  design: CardSettings;
  onChange: (changes: { hidesLealtad: boolean }) => void;
}

/** What "Personalización completa" adds. On Gratis it is one sentence. */
export function PaidBranding({ plan, design, onChange }: PaidBrandingProps): ReactNode {
  // A box that was ticked just before a downgrade stays, or the form could never be saved.
  if (plan === 'Gratis' && !design.hidesLealtad) {
    return (
      <Note>
        Con un plan de pago también puedes subir tu propio sello y quitar el nombre de Lealtad.{' '}
        <Link to="/pricing">Ver planes</Link>
      </Note>
    );
  }
  return (
    <>
      <PictureUpload kind="stamp" legend="Tu propio sello" url={design.uploadedStampUrl} />
      <Checkbox
        isChecked={design.hidesLealtad}
        onChange={(hidesLealtad) => onChange({ hidesLealtad })}
      >
        Quitar el nombre de Lealtad de mi tarjeta
      </Checkbox>
    </>
  );
}
