import { type ReactNode, useState } from 'react';
import { useNavigate } from 'react-router';
import type { Card, PublicBusiness } from '@/shared/api/types';
import { BirthdayField, checkBirthday } from '@/shared/forms/BirthdayField';
import { Form } from '@/shared/forms/Form';
import { ContactFields, PhoneField } from '@/shared/forms/fields';
import { PrivacyConsent } from '@/shared/forms/PrivacyConsent';
import { checkContact, checkPhone } from '@/shared/forms/rules';
import { useForm } from '@/shared/forms/useForm';
import { useIsOnScreen } from '@/shared/hooks/useIsOnScreen';
import { cardPath } from '@/shared/kept-card/cardAddress';
import { Button } from '@/shared/ui/controls/Button';
import { Notice } from '@/shared/ui/feedback/Notice';
import { Note } from '@/shared/ui/layout/Layout';
import { startAtTop } from '@/shared/ui/layout/startAtTop';
import styles from './Identification.module.css';
import { KeptCardOffer } from './KeptCardControls';
import { usePublicCardStore } from './publicCardStore';
import { BrandedPanel } from './VisitorFrame';

interface Step {
  name: 'lookup' | 'register';
  phone: string;
  isPhoneUnknown?: boolean;
}

interface StepProps {
  business: PublicBusiness;
  step: Step;
  onStep: (step: Step) => void;
  onCard: (card: Card, phone: string, key?: string) => void;
}

/** The two ways to a card: by a known phone, or by enrolling. */
export function Identification({ business }: { business: PublicBusiness }): ReactNode {
  const { slug, cardSettings } = business;
  const [step, setStep] = useState<Step>({ name: 'lookup', phone: '' });
  const navigate = useNavigate();

  const identify = usePublicCardStore((state) => state.identify);

  function openCard(card: Card, phone: string, key?: string): void {
    identify(slug, card, phone, key);
    navigate(cardPath({ slug, customerId: card.customerId }), { replace: true });
    startAtTop();
  }

  const StepForm = step.name === 'lookup' ? LookupForm : EnrolmentForm;
  return (
    <>
      {step.name === 'lookup' && <KeptCardOffer slug={slug} />}
      <BrandedPanel design={cardSettings}>
        <StepForm business={business} step={step} onStep={setStep} onCard={openCard} />
      </BrandedPanel>
    </>
  );
}

function LookupForm({ business, step, onStep, onCard }: StepProps): ReactNode {
  const lookUp = usePublicCardStore((state) => state.lookUp);
  const isOnScreen = useIsOnScreen();
  const form = useForm({
    initial: { phone: step.phone },
    validate: ({ phone }) => ({ phone: checkPhone(phone) }),
    async submit({ phone }) {
      const { card, failure } = await lookUp(business.slug, phone);
      if (!isOnScreen()) return undefined;
      if (card) onCard(card, phone);
      else if (!failure) onStep({ name: 'register', phone, isPhoneUnknown: true });
      return failure;
    },
  });
  return (
    <>
      <h1>Consulta tus sellos</h1>
      <Form form={form} submitLabel="Ver mi tarjeta" busyLabel="Buscando..." isProminent>
        <PhoneField autoComplete="tel-national" {...form.field('phone')} />
      </Form>
      <Button variant="quiet" onClick={() => onStep({ name: 'register', ...form.values })}>
        ¿Primera vez? Regístrate
      </Button>
    </>
  );
}

function EnrolmentForm({ business, step, onStep, onCard }: StepProps): ReactNode {
  const enrol = usePublicCardStore((state) => state.enrol);
  const isOnScreen = useIsOnScreen();
  const { birthdayGift } = business.program;
  const form = useForm({
    initial: { name: '', phone: step.phone, email: '', birthday: '', acceptsPromotions: false },
    validate: (values) => ({
      ...checkContact(values, 'Tu nombre es requerido.'),
      birthday: birthdayGift ? checkBirthday(values.birthday) : undefined,
    }),
    submit({ birthday, ...contact }) {
      const enrolment = birthdayGift && birthday ? { ...contact, birthday } : contact;
      return enrol(
        business.slug,
        enrolment,
        (card, key) => isOnScreen() && onCard(card, contact.phone, key),
      );
    },
  });
  return (
    <>
      <h1>Estrena tu tarjeta</h1>
      {step.isPhoneUnknown && (
        <Notice tone="info">Ese número aún no tiene tarjeta. Solo falta tu nombre.</Notice>
      )}
      <Form form={form} submitLabel="Registrarme" busyLabel="Registrando..." isProminent>
        <ContactFields field={form.field} isOwn autoFocus />
        {birthdayGift && (
          <div className={styles.birthday}>
            <BirthdayField {...form.field('birthday')} />
            <Note>Solo lo usamos para tu regalo de cumpleaños: {birthdayGift}</Note>
          </div>
        )}
        <PrivacyConsent
          business={business}
          isOwn
          isAccepted={form.values.acceptsPromotions}
          onChange={form.change}
        />
      </Form>
      <Button variant="quiet" onClick={() => onStep({ name: 'lookup', phone: form.values.phone })}>
        Ya tengo tarjeta
      </Button>
    </>
  );
}
