import { ShieldCheck } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Verification } from '@/shared/api/types';
import { countOf } from '@/shared/format/text';
import { Form } from '@/shared/forms/Form';
import { useForm } from '@/shared/forms/useForm';
import { TextField } from '@/shared/ui/controls/Field';
import { Entry } from '@/shared/ui/data/Entry';
import { EmptyState } from '@/shared/ui/feedback/EmptyState';
import { Notice } from '@/shared/ui/feedback/Notice';
import { Actions, Columns, Note } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import { CopyButton } from '@/shared/ui/sharing/CopyButton';
import styles from './Audit.module.css';
import { useAuditStore } from './auditStore';

const RECEIPT = /^(\d+:[0-9a-f]{64})?$/i;

const PROBLEM_TITLES: Record<Verification['problems'][number]['kind'], string> = {
  chain: 'Un evento fue alterado, falta o cambió de lugar',
  rule: 'Un evento rompe las reglas de la tarjeta',
  receipt: 'El historial no coincide con tu comprobante',
  readModel: 'Un dato en pantalla no coincide con el historial',
  snapshot: 'Un saldo guardado no coincide con el historial',
  contact: 'Un contacto no corresponde al historial',
};

export function VerificationPanel(): ReactNode {
  const { verification, comparedReceipt, verify } = useAuditStore();
  const form = useForm({
    initial: { expect: comparedReceipt },
    validate: ({ expect }) => ({
      expect: RECEIPT.test(expect.trim())
        ? undefined
        : 'Pega el comprobante completo: un número, dos puntos y 64 caracteres.',
    }),
    submit: ({ expect }) => verify(expect.trim()),
  });

  return (
    <Columns>
      <Panel
        title="Verificar el historial"
        description="Cada evento lleva la huella del anterior. Revisamos esa cadena y recalculamos cada saldo desde el principio."
      >
        <Form form={form} submitLabel="Verificar ahora" busyLabel="Verificando...">
          <TextField
            label="Comprobante anterior (Opcional)"
            hint="Con él se descubre si alguien recortó o reescribió todo el historial."
            autoComplete="off"
            spellCheck={false}
            {...form.field('expect')}
          />
        </Form>
      </Panel>
      <Panel title="Resultado">
        {verification && form.values.expect.trim() === comparedReceipt ? (
          <Verdict {...verification} wasCompared={comparedReceipt !== ''} />
        ) : (
          <EmptyState icon={ShieldCheck} title="Aquí verás el resultado y tu comprobante." />
        )}
      </Panel>
    </Columns>
  );
}

function Verdict({
  ok,
  position,
  receipt,
  problems,
  wasCompared,
}: Verification & { wasCompared: boolean }): ReactNode {
  if (!ok) {
    return (
      <>
        <Notice tone="error">
          <strong>El historial no pasó la verificación.</strong>
          <p>Exporta el registro y avisa a quien opera el servidor.</p>
        </Notice>
        {problems.map((problem) => (
          <Entry key={`${problem.position} ${problem.detail}`} title={PROBLEM_TITLES[problem.kind]}>
            {problem.position !== null && `Posición ${problem.position}: `}
            {problem.detail}
          </Entry>
        ))}
      </>
    );
  }
  return (
    <>
      <Notice tone="success">
        <strong>Todo cuadra.</strong>
        <p>
          La cadena de {countOf(position, 'evento')} está completa y los saldos coinciden con ella.
        </p>
        <p>
          {wasCompared
            ? 'También coincide con tu comprobante anterior.'
            : 'No se comparó con ningún comprobante anterior.'}
        </p>
      </Notice>
      <Note>Guarda este comprobante fuera de Lealtad y úsalo en tu próxima verificación.</Note>
      <pre className={styles.raw}>{receipt}</pre>
      <Actions>
        <CopyButton
          text={receipt}
          label="Copiar comprobante"
          successMessage="Comprobante copiado."
        />
      </Actions>
    </>
  );
}
