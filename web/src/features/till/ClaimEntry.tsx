import { ScanLine, Search } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect, useEffectEvent, useRef, useState } from 'react';
import { useWorkspace } from '@/shared/session/workspace';
import { toast } from '@/shared/toasts/toastStore';
import { Button } from '@/shared/ui/controls/Button';
import { TextField } from '@/shared/ui/controls/Field';
import { Dialog } from '@/shared/ui/dialogs/Dialog';
import { Notice } from '@/shared/ui/feedback/Notice';
import { Spinner } from '@/shared/ui/feedback/Spinner';
import { Stack } from '@/shared/ui/layout/Layout';
import { shieldLastPress } from '@/shared/writes/secondTap';
import { AMOUNT_FIELD } from './AmountPad';
import { type Claim, claimOf, isWholePhone } from './cardCode';
import { Keypad } from './Keypad';
import styles from './TillPage.module.css';
import { useTillStore } from './tillStore';
import { awaitsPurchase } from './turn';
import { useScanner } from './useScanner';

/** Ten digits from a keyboard may be the start of a barcode, so the lookup waits for a pause. */
const KEYBOARD_PAUSE_MS = 300;

const CameraScanner = lazy(() => import('./CameraScanner'));

/** The three ways to say who is at the counter: the pad, a keyboard-style scanner, the camera. */
export function ClaimEntry(): ReactNode {
  const find = useTillStore((state) => state.find);
  const { centavosPerStamp } = useWorkspace().business.program;
  const isAmountAsked = useTillStore(({ turn }) =>
    Boolean(centavosPerStamp && turn && awaitsPurchase(turn)),
  );
  const [typed, setTyped] = useState('');
  const [isScanning, setIsScanning] = useState(false);
  const input = useRef<HTMLInputElement>(null);

  useEffect(() => {
    // Whoever types at the till is giving the amount, or else who is next, wherever the focus is.
    const catchTyping = ({ key, target, ctrlKey, metaKey }: KeyboardEvent): void => {
      const isElsewhere = target instanceof Element && target.closest('input, select, dialog');
      if (!/^\w$/.test(key) || ctrlKey || metaKey || isElsewhere) return;
      (document.getElementsByName(AMOUNT_FIELD)[0] ?? input.current)?.focus();
    };
    // Ahead of the scanner's listener, which notes the field that it may have to clean.
    window.addEventListener('keydown', catchTyping, { capture: true });
    return () => window.removeEventListener('keydown', catchTyping, { capture: true });
  }, []);

  function open(claim: Claim | undefined): void {
    setTyped('');
    setIsScanning(false);
    if (claim) find(claim);
    else toast.error('Eso no es un teléfono de 10 dígitos ni el código de una tarjeta.');
  }

  function submit(text: string): void {
    if (text) open(claimOf(text));
  }

  function press(digit: string): void {
    const digits = typed + digit;
    setTyped(digits);
    if (!isWholePhone(digits)) return;
    // The customer's buttons are about to take the pad's place.
    shieldLastPress();
    submit(digits);
  }

  useScanner((customerId) => open(customerId ? { customerId } : undefined));

  const submitTyped = useEffectEvent(submit);
  useEffect(() => {
    if (!isWholePhone(typed)) return undefined;
    const timer = setTimeout(() => submitTyped(typed), KEYBOARD_PAUSE_MS);
    return () => clearTimeout(timer);
  }, [typed]);

  return (
    <div className={styles.entry}>
      <form
        onSubmit={(event) => {
          event.preventDefault();
          submit(typed);
        }}
      >
        <TextField
          ref={input}
          label="Teléfono o código de la tarjeta"
          isLabelHidden
          placeholder="Teléfono del cliente"
          inputMode="none"
          autoComplete="off"
          value={typed}
          onChange={(event) => setTyped(event.target.value)}
        />
      </form>
      <Keypad
        clearLabel="Borrar todo"
        deleteLabel="Borrar un dígito"
        isAside={isAmountAsked}
        onDigit={press}
        onClear={() => setTyped('')}
        onDelete={() => setTyped(typed.slice(0, -1))}
      />
      {typed ? (
        <Button size="large" icon={Search} onClick={() => submit(typed)}>
          Buscar
        </Button>
      ) : (
        <Button size="large" icon={ScanLine} onClick={() => setIsScanning(true)}>
          Escanear QR
        </Button>
      )}
      {isScanning && (
        <Dialog title="Escanear tarjeta" onClose={() => setIsScanning(false)} closedby="any">
          <Stack>
            {navigator.mediaDevices ? (
              <Suspense fallback={<Spinner />}>
                <CameraScanner onRead={submit} />
              </Suspense>
            ) : (
              <Notice tone="alert">
                La cámara necesita una dirección con HTTPS. Mientras tanto, escribe el teléfono o
                usa un lector de códigos.
              </Notice>
            )}
            <Button variant="secondary" onClick={() => setIsScanning(false)}>
              Cancelar
            </Button>
          </Stack>
        </Dialog>
      )}
    </div>
  );
}
