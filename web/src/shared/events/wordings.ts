import {
  ArrowLeftRight,
  Bell,
  BellOff,
  Clock,
  Gift,
  type LucideIcon,
  Megaphone,
  Merge,
  MessageSquareText,
  NotebookPen,
  Palette,
  Pencil,
  ShieldCheck,
  Stamp,
  Store,
  ToggleLeft,
  ToggleRight,
  Trash2,
  Undo2,
  UserMinus,
  UserPlus,
  Users,
  Vote,
} from 'lucide-react';
import type { ContactField, EventData, EventNote, EventType } from '../api/types';
import { countOf } from '../format/text';
import { ROLE_NAMES } from '../session/roles';
import { type EventContext, howItWasGiven, otherCard, whatItUndoes } from './details';

export type DataOf = { [Event in EventData as Event['type']]: Event['data'] };

interface Wording<Data> {
  /** Names the type in the audit log's filter. Null for one that no business's log holds. */
  label: string | null;
  icon: LucideIcon;
  tell: (data: Data, note?: EventNote) => string;
  /** Its circumstances, a sentence each. */
  details?: (data: Data, context: EventContext) => string[];
}

const FIELD_NAMES: Record<ContactField, string> = {
  name: 'nombre',
  phone: 'teléfono',
  email: 'email',
};

/** Every type of event that the API has. This does not compile while one is missing. */
export const EVENT_WORDINGS: { [Type in EventType]: Wording<DataOf[Type]> } = {
  StampsAdded: {
    label: 'Sellos dados',
    icon: Stamp,
    tell: ({ quantity, source }) =>
      `Recibió ${countOf(quantity, 'sello')}${source === 'vote' ? ' por contestar la encuesta' : ''}`,
    details: howItWasGiven,
  },
  RewardRedeemed: {
    label: 'Recompensa canjeada',
    icon: Gift,
    tell: ({ cost, reward }) => `Canjeó ${countOf(cost, 'sello')} por «${reward}»`,
  },
  StampsReversed: {
    label: 'Sellos deshechos',
    icon: Undo2,
    tell: ({ quantity }) => `Corrección: ${countOf(quantity, 'sello')} menos`,
    details: (_data, context) => whatItUndoes(context),
  },
  RedemptionReversed: {
    label: 'Canje deshecho',
    icon: Undo2,
    tell: ({ cost }) => `Se deshizo un canje y recuperó ${countOf(cost, 'sello')}`,
    details: (_data, context) => whatItUndoes(context),
  },
  OpeningBalanceGiven: {
    label: 'Saldo inicial',
    icon: NotebookPen,
    tell: ({ quantity }) => `Trajo ${countOf(quantity, 'sello')} de antes`,
  },
  CardMergedIn: {
    label: 'Recibió otra tarjeta',
    icon: Merge,
    tell: ({ stamps }) => `Se le unió otra tarjeta, con ${countOf(stamps, 'sello')}`,
    details: ({ from }, context) => otherCard(from, context),
  },
  CardMergedAway: {
    label: 'Se unió a otra tarjeta',
    icon: Merge,
    tell: ({ stamps }) => `Esta tarjeta se unió a otra, con ${countOf(stamps, 'sello')}`,
    details: ({ into }, context) => otherCard(into, context),
  },
  PromotionsAccepted: {
    label: 'Promociones aceptadas',
    icon: Bell,
    tell: () => 'Aceptó recibir promociones',
  },
  PromotionsDeclined: {
    label: 'Promociones canceladas',
    icon: BellOff,
    tell: (_data, note) =>
      note?.followsPhoneChange
        ? 'Su permiso para promociones se canceló al cambiar su teléfono'
        : 'Ya no quiere recibir promociones',
  },
  PrivacyDetailsChanged: {
    label: 'Aviso de privacidad editado',
    icon: ShieldCheck,
    tell: () => 'Se editaron los datos del aviso de privacidad',
  },
  CustomerEnrolled: {
    label: 'Cliente registrado',
    icon: UserPlus,
    tell: () => 'Estrenó su tarjeta',
  },
  CustomerDetailsChanged: {
    label: 'Datos de cliente editados',
    icon: Pencil,
    tell: ({ fields }) =>
      `Se actualizaron sus datos: ${fields.map((field) => FIELD_NAMES[field] ?? field).join(', ')}`,
  },
  CustomerDeleted: {
    label: 'Cliente eliminado',
    icon: Trash2,
    tell: ({ stamps }) => `Se eliminó su tarjeta, que tenía ${countOf(stamps, 'sello')}`,
  },
  VoteCast: {
    label: 'Voto',
    icon: Vote,
    tell: ({ option }) => `Votó por la opción ${option} de la encuesta`,
  },
  BusinessRegistered: {
    label: 'Negocio registrado',
    icon: Store,
    tell: ({ plan }) => `Se registró el negocio con el plan ${plan}`,
  },
  CardDesigned: {
    label: 'Tarjeta editada',
    icon: Palette,
    tell: ({ reward, stampsPerReward }) =>
      `Se editó la tarjeta: «${reward}» por ${stampsPerReward} sellos`,
  },
  PlanChanged: {
    label: 'Cambio de plan',
    icon: ArrowLeftRight,
    tell: ({ plan }) => `El plan cambió a ${plan}`,
  },
  TimeZoneChanged: {
    label: 'Cambio de zona horaria',
    icon: Clock,
    tell: ({ timeZone }) => `La zona horaria cambió a ${timeZone}`,
  },
  MemberJoined: {
    label: 'Alta en el equipo',
    icon: Users,
    tell: ({ role }, note) =>
      `${note?.memberName ?? 'Alguien'} se unió al equipo como ${ROLE_NAMES[role].toLowerCase()}`,
  },
  MemberRemoved: {
    label: 'Baja del equipo',
    icon: UserMinus,
    tell: (_data, note) => `Se quitó a ${note?.memberName ?? 'alguien'} del equipo`,
  },
  SurveyRoundStarted: {
    label: 'Nueva encuesta',
    icon: MessageSquareText,
    tell: ({ question }) => `Empezó la encuesta «${question}»`,
  },
  SurveyBannerChanged: {
    label: 'Banner de encuesta editado',
    icon: Megaphone,
    tell: ({ bannerMessage }) => `El banner de la encuesta cambió a «${bannerMessage}»`,
  },
  SurveyEnabled: {
    label: 'Encuesta activada',
    icon: ToggleRight,
    tell: () => 'Se activó la encuesta',
  },
  SurveyDisabled: {
    label: 'Encuesta desactivada',
    icon: ToggleLeft,
    tell: () => 'Se desactivó la encuesta',
  },
  AdminRegistered: {
    label: null,
    icon: ShieldCheck,
    tell: () => 'Se registró un administrador',
  },
  BusinessDeleted: {
    label: null,
    icon: Trash2,
    tell: () => 'Se eliminó un negocio',
  },
};
