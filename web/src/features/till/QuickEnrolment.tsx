import type { ReactNode } from 'react';
import { BirthdayField, checkBirthday } from '@/shared/forms/BirthdayField';
import { Form } from '@/shared/forms/Form';
import { ContactFields } from '@/shared/forms/fields';
import { PrivacyConsent } from '@/shared/forms/PrivacyConsent';
import { checkContact } from '@/shared/forms/rules';
import { useForm } from '@/shared/forms/useForm';
import { PlanLimitNotice } from '@/shared/session/PlanLimitNotice';
import { useWorkspace } from '@/shared/session/workspace';
import { Button } from '@/shared/ui/controls/Button';
import { Panel } from '@/shared/ui/layout/Panel';
import { moveToPhone } from './MoveStampDialog';
import { useTillStore } from './tillStore';
import type { Turn } from './turn';

const TITLE = 'Este número aún no tiene tarjeta';

export function QuickEnrolment({ turn }: { turn: Turn }): ReactNode {
  const { business } = useWorkspace();
  const { enrol, find, next } = useTillStore();
  const form = useForm({
    initial: {
      name: '',
      phone: turn.claim.phone ?? '',
      email: '',
      birthday: '',
      acceptsPromotions: false,
    },
    validate: (values) => ({
      ...checkContact(values, 'El nombre del cliente es requerido.'),
      birthday: checkBirthday(values.birthday),
    }),
    async submit(enrolment) {
      const failure = await enrol(turn, enrolment);
      if (!turn.owed || failure?.problem?.code !== 'phone_taken') return failure;
      // The number was mistyped when the stamp was given, and the right one has a card.
      return moveToPhone(turn.owed, enrolment.phone, ({ id }) => find({ customerId: id }));
    },
  });
  const cancel = (
    <Button variant="secondary" onClick={next}>
      Cancelar
    </Button>
  );

  const { customerCount, customerLimit } = business;
  if (customerLimit !== null && customerCount >= customerLimit && !form.isSubmitting) {
    return (
      <Panel title={TITLE}>
        <PlanLimitNotice />
        {cancel}
      </Panel>
    );
  }
  return (
    <Panel title={TITLE}>
      <Form form={form} submitLabel="Registrar" secondaryAction={cancel}>
        <ContactFields field={form.field} autoFocus />
        {business.program.birthdayGift && <BirthdayField {...form.field('birthday')} />}
        <PrivacyConsent
          business={business}
          isAccepted={form.values.acceptsPromotions}
          onChange={form.change}
        />
      </Form>
    </Panel>
  );
}
