import {
  Cake,
  CirclePause,
  CircleX,
  Clock,
  Gift,
  Hourglass,
  ListChecks,
  Megaphone,
  Merge,
  MessageSquareText,
  NotebookPen,
  Palette,
  PartyPopper,
  Pencil,
  ShieldCheck,
  Stamp,
  Store,
  ToggleLeft,
  ToggleRight,
  Trash2,
  Undo2,
  UserPlus,
  Vote,
} from 'lucide-react';
import type { ContactField } from '../api/types';
import { occasionOf } from '../customers/gifts';
import { formatDate } from '../format/dates';
import { countOf } from '../format/text';
import { HOLD_REASONS, tellLimits } from '../programme/cashierLimits';
import { tellRules } from '../programme/sentences';
import { howItWasGiven, otherCard, whatItUndoes, whereItWas, whoGaveIt } from './details';
import { INTEGRATION_WORDINGS } from './integrationWordings';
import { MESSAGE_WORDINGS } from './messageWordings';
import { PEOPLE_WORDINGS } from './peopleWordings';
import { PLATFORM_WORDINGS } from './platformWordings';
import type { Wordings } from './wording';

const FIELD_NAMES: Record<ContactField, string> = {
  name: 'nombre',
  phone: 'teléfono',
  email: 'email',
};

/** Every type of event that the API has. This does not compile while one is missing. */
export const EVENT_WORDINGS: Wordings = {
  StampsAdded: {
    label: 'Sellos dados',
    icon: Stamp,
    tell: ({ quantity, source }) =>
      `Recibió ${countOf(quantity, 'sello')}${source === 'vote' ? ' por contestar la encuesta' : ''}`,
    details: (data, context) => [...howItWasGiven(data, context), ...whoGaveIt(data, context)],
  },
  StampsHeld: {
    label: 'Sellos retenidos',
    icon: CirclePause,
    tell: ({ quantity }) =>
      `${quantity === 1 ? 'Se retuvo' : 'Se retuvieron'} ${countOf(quantity, 'sello')}`,
    details: (data, context) => [HOLD_REASONS[data.limit], ...howItWasGiven(data, context)],
  },
  HeldStampsDeclined: {
    label: 'Sellos retenidos rechazados',
    icon: CircleX,
    tell: ({ quantity }) =>
      `${quantity === 1 ? 'Se rechazó' : 'Se rechazaron'} ${countOf(quantity, 'sello retenido', 'sellos retenidos')}`,
  },
  HeldStampsCancelled: {
    label: 'Sellos retenidos cancelados',
    icon: Undo2,
    tell: ({ quantity }) =>
      `${quantity === 1 ? 'Se canceló' : 'Se cancelaron'} ${countOf(quantity, 'sello retenido', 'sellos retenidos')}`,
  },
  RewardRedeemed: {
    label: 'Recompensa canjeada',
    icon: Gift,
    tell: ({ cost, reward }) => `Canjeó ${countOf(cost, 'sello')} por «${reward}»`,
    details: (_data, context) => whereItWas(context),
  },
  StampsReversed: {
    label: 'Sellos deshechos',
    icon: Undo2,
    tell: ({ quantity }) => `Corrección: ${countOf(quantity, 'sello')} menos`,
    details: (_data, context) => whatItUndoes(context),
  },
  SaleRefunded: {
    label: 'Venta devuelta',
    icon: Undo2,
    tell: ({ quantity }) =>
      quantity > 0
        ? `Devolución de una compra: ${countOf(quantity, 'sello')} menos`
        : 'Devolución de una compra, sin sellos que quitar',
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
    details: ({ from, gifts }, context) => [
      ...otherCard(from, context),
      ...(gifts?.length ? [`Trajo ${countOf(gifts.length, 'regalo')} sin canjear.`] : []),
    ],
  },
  CardMergedAway: {
    label: 'Se unió a otra tarjeta',
    icon: Merge,
    tell: ({ stamps }) => `Esta tarjeta se unió a otra, con ${countOf(stamps, 'sello')}`,
    details: ({ into }, context) => otherCard(into, context),
  },
  GiftGranted: {
    label: 'Regalo ganado',
    icon: PartyPopper,
    tell: ({ gift }) => `${occasionOf(gift)}: «${gift.reward}»`,
    details: ({ gift }) => (gift.expiresOn ? [`Vale hasta el ${formatDate(gift.expiresOn)}.`] : []),
  },
  GiftRedeemed: {
    label: 'Regalo canjeado',
    icon: Gift,
    tell: ({ gift }) => `Canjeó su regalo «${gift.reward}»`,
    details: (_data, context) => whereItWas(context),
  },
  GiftRedemptionReversed: {
    label: 'Canje de regalo deshecho',
    icon: Undo2,
    tell: ({ gift }) => `Se deshizo el canje de su regalo «${gift.reward}»`,
    details: (_data, context) => whatItUndoes(context),
  },
  GiftWithdrawn: {
    label: 'Regalo retirado',
    icon: Undo2,
    tell: ({ gift }) => `Se retiró su regalo «${gift.reward}»`,
  },
  StampsLapsed: {
    label: 'Sellos vencidos',
    icon: Hourglass,
    tell: ({ quantity }) =>
      `${quantity === 1 ? 'Venció' : 'Vencieron'} ${countOf(quantity, 'sello')}`,
    details: ({ lastDay }) => [`Su último día fue el ${formatDate(lastDay)}.`],
  },
  LapseReversed: {
    label: 'Vencimiento deshecho',
    icon: Undo2,
    tell: ({ quantity }) => `Se deshizo un vencimiento y recuperó ${countOf(quantity, 'sello')}`,
    details: (_data, context) => whatItUndoes(context),
  },
  BirthdayChanged: {
    label: 'Cumpleaños editado',
    icon: Cake,
    tell: () => 'Se actualizó su cumpleaños',
  },
  PastImported: {
    label: 'Antecedentes importados',
    icon: NotebookPen,
    tell: ({ rewardsRedeemed }) =>
      rewardsRedeemed > 0
        ? `Trajo ${countOf(rewardsRedeemed, 'canje')} de antes`
        : 'Se importó su fecha de registro',
    details: ({ enrolledOn }) =>
      enrolledOn ? [`Es cliente desde el ${formatDate(enrolledOn)}.`] : [],
  },
  ...MESSAGE_WORDINGS,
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
  BrandChanged: {
    label: 'Logo o sello editado',
    icon: Palette,
    tell: () => 'Se editó la imagen de la tarjeta',
    details: ({ logoId, stampPictureId, hidesLealtad }) => [
      ...(logoId ? ['Con su propio logo.'] : []),
      ...(stampPictureId ? ['Con su propio sello.'] : []),
      ...(hidesLealtad ? ['Sin el nombre de Lealtad.'] : []),
    ],
  },
  ProgramChanged: {
    label: 'Programa editado',
    icon: ListChecks,
    tell: (rules) =>
      tellRules(rules).length > 0 || rules.cashierLimits
        ? 'Se editó el programa'
        : 'Se desactivaron las reglas del programa',
    details: (rules) =>
      [...tellRules(rules), ...tellLimits(rules.cashierLimits)].map((rule) => `${rule}.`),
  },
  TimeZoneChanged: {
    label: 'Cambio de zona horaria',
    icon: Clock,
    tell: ({ timeZone }) => `La zona horaria cambió a ${timeZone}`,
  },
  ...PEOPLE_WORDINGS,
  ...INTEGRATION_WORDINGS,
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
  ...PLATFORM_WORDINGS,
};
