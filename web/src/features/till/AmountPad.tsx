import { Delete, Stamp } from 'lucide-react';
import { type ReactNode, type SyntheticEvent, useState } from 'react';
import { formatPesos, parsePesos } from '@/shared/format/pesos';
import { countOf } from '@/shared/format/text';
import type { FieldError } from '@/shared/forms/rules';
import { MOST_STAMPS_A_VISIT } from '@/shared/programme/rules';
import { tellAmount, tellMultiplier } from '@/shared/programme/sentences';
import { useMultiplier } from '@/shared/programme/useMultiplier';
import { Button } from '@/shared/ui/controls/Button';
import { TextField } from '@/shared/ui/controls/Field';
import styles from './AmountPad.module.css';
import type { Purchase } from './stampQueue';
import tillStyles from './TillPage.module.css';

export const AMOUNT_FIELD = 'amount';

interface AmountPadProps {
  centavosPerStamp: number;
  onGive: (purchase: Purchase) => Promise<unknown>;
  /** What stands beside its button. */
  children: ReactNode;
}

/** Takes the place of "Dar sello" in a shop that gives stamps by amount. */
export function AmountPad({ centavosPerStamp, onGive, children }: AmountPadProps): ReactNode {
  const multiplier = useMultiplier();
  const [typed, setTyped] = useState('');
  const [isRefused, setIsRefused] = useState(false);
  const [isBusy, setIsBusy] = useState(false);
  const amountCentavos = parsePesos(typed);
  const quantity = Math.floor((amountCentavos ?? 0) / centavosPerStamp);
  const error = checkPurchase(amountCentavos, quantity, centavosPerStamp);
  const total = countOf(quantity * multiplier, 'sello');
  const bonus = multiplier > 1 ? `, con ${tellMultiplier(multiplier).toLowerCase()}` : '';

  function type(text: string): void {
    setTyped(text);
    setIsRefused(false);
  }

  async function give(event: SyntheticEvent): Promise<void> {
    event.preventDefault();
    setIsRefused(Boolean(error));
    if (error || !amountCentavos || isBusy) return;
    setIsBusy(true);
    await onGive({ quantity, amountCentavos });
    setIsBusy(false);
  }

  const keyOf = (key: string): ReactNode => (
    <button key={key} type="button" onClick={() => type(typed + key)}>
      {key}
    </button>
  );

  return (
    <form className={styles.amount} aria-label="Compra" noValidate onSubmit={give}>
      <TextField
        label="Monto de la compra"
        name={AMOUNT_FIELD}
        isLabelHidden
        placeholder="$ Monto de la compra"
        inputMode="none"
        autoComplete="off"
        autoFocus
        value={typed}
        hint={
          error
            ? tellAmount(centavosPerStamp)
            : `${formatPesos(amountCentavos ?? 0)} da ${total}${bonus}`
        }
        error={isRefused ? error : undefined}
        onChange={({ target }) => type(target.value)}
      />
      <div className={styles.keys} data-repeatable>
        {[...'12345'].map(keyOf)}
        <button
          type="button"
          aria-label="Borrar un dígito del monto"
          onClick={() => type(typed.slice(0, -1))}
        >
          <Delete />
        </button>
        {[...'67890.'].map(keyOf)}
      </div>
      <div className={tillStyles.pair}>
        <Button type="submit" size="large" icon={Stamp} isBusy={isBusy}>
          Dar {error ? 'sellos' : total}
        </Button>
        {children}
      </div>
    </form>
  );
}

function checkPurchase(
  amountCentavos: number | undefined,
  quantity: number,
  centavosPerStamp: number,
): FieldError {
  if (amountCentavos === undefined) return 'Escribe el monto, como 120 o 85.50.';
  if (quantity === 0) return `Con menos de ${formatPesos(centavosPerStamp)} no hay sello.`;
  return quantity > MOST_STAMPS_A_VISIT
    ? `Revisa el monto: da más de ${MOST_STAMPS_A_VISIT} sellos.`
    : undefined;
}
