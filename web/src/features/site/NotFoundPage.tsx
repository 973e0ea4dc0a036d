import { MapPinOff } from 'lucide-react';
import type { ReactNode } from 'react';
import { ButtonLink } from '@/shared/ui/controls/Button';
import { EmptyState } from '@/shared/ui/feedback/EmptyState';

export default function NotFoundPage(): ReactNode {
  return (
    <EmptyState
      icon={MapPinOff}
      title="Página no encontrada"
      description="Revisa la dirección. Si buscas tu tarjeta de sellos, pide el enlace en el negocio."
      isPage
    >
      <ButtonLink to="/">Ir al inicio</ButtonLink>
    </EmptyState>
  );
}
