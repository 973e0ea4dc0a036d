import { ArrowLeftRight, CalendarCheck, ShieldCheck, ShieldOff, Trash2 } from 'lucide-react';
import { formatDate } from '../format/dates';
import { countOf } from '../format/text';
import type { Wordings } from './wording';

/** What admins and the operator do. */
export const PLATFORM_WORDINGS = {
  PlanChanged: {
    label: 'Cambio de plan',
    icon: ArrowLeftRight,
    tell: ({ plan }) => `El plan cambió a ${plan}`,
  },
  PaidUntilChanged: {
    label: 'Fecha de pago',
    icon: CalendarCheck,
    tell: ({ paidUntil }) =>
      paidUntil
        ? `El plan quedó pagado hasta el ${formatDate(paidUntil)}`
        : 'El plan quedó sin fecha de pago',
  },
  BusinessDeleted: {
    label: null,
    icon: Trash2,
    tell: () => 'Se eliminó un negocio',
    details: ({ position }) => [`Tenía ${countOf(position, 'evento')}.`],
  },
  AdminRegistered: { label: null, icon: ShieldCheck, tell: () => 'Se registró un administrador' },
  AdminRemoved: { label: null, icon: ShieldOff, tell: () => 'Se quitó a un administrador' },
  AdminInvited: {
    label: null,
    icon: ShieldCheck,
    tell: () => 'Se creó una invitación de administrador',
  },
  AdminInvitationRevoked: {
    label: null,
    icon: ShieldOff,
    tell: () => 'Se revocó una invitación de administrador',
  },
  SecondFactorCleared: {
    label: null,
    icon: ShieldOff,
    tell: () => 'Se quitó la verificación en dos pasos de una cuenta',
  },
} satisfies Partial<Wordings>;
