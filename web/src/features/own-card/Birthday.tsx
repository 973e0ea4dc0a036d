import { Cake } from 'lucide-react';
import type { ReactNode } from 'react';
import { formatBirthday } from '@/shared/customers/birthday';
import { BirthdayField, checkBirthday } from '@/shared/forms/BirthdayField';
import { Form } from '@/shared/forms/Form';
import { useForm } from '@/shared/forms/useForm';
import type { CardAccess } from '@/shared/kept-card/cardAddress';
import { toastIfFailed } from '@/shared/toasts/toastStore';
import { ActionButton } from '@/shared/ui/controls/Button';
import { Note } from '@/shared/ui/layout/Layout';
import { useOwnCardStore } from './ownCardStore';
import { FoldedTopic } from './Topic';

interface BirthdayProps {
  access: CardAccess;
  birthday: string | null;
  gift: string | null;
}

/** Asked for only where there is a gift for it. One that the shop already has can always be removed. */
export function Birthday(props: BirthdayProps): ReactNode {
  const { birthday, gift } = props;
  if (!birthday && !gift) return null;
  return (
    <FoldedTopic
      icon={Cake}
      title="Tu cumpleaños"
      summary={birthday ? formatBirthday(birthday) : 'Dinos cuándo es'}
    >
      <BirthdayForm {...props} />
    </FoldedTopic>
  );
}

function BirthdayForm({ access, birthday, gift }: BirthdayProps): ReactNode {
  const save = useOwnCardStore((state) => state.saveBirthday);
  const form = useForm({
    initial: { birthday: birthday ?? '' },
    validate: (values) => ({
      birthday:
        values.birthday || birthday ? checkBirthday(values.birthday) : 'Elige el día y el mes.',
    }),
    submit: (values) => save(access, values.birthday),
  });

  async function remove(): Promise<void> {
    if (await toastIfFailed(save(access, ''))) form.reset();
  }

  return (
    <Form
      form={form}
      submitLabel="Guardar fecha"
      secondaryAction={
        birthday && (
          <ActionButton variant="quiet" action={remove}>
            Borrarla
          </ActionButton>
        )
      }
    >
      <BirthdayField {...form.field('birthday')} />
      {gift && (
        <Note>
          En el mes de tu cumpleaños te toca: <strong>{gift}</strong>. Necesitas una visita
          anterior, y que pasen 30 días desde que guardas o cambias la fecha.
        </Note>
      )}
    </Form>
  );
}
