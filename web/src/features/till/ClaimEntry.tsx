import { Delete, ScanLine, X } from 'lucide-react';
import { lazy, type ReactNode, Suspense, useEffect, useRef, useState } from 'react';
import { toast } from '@/shared/toasts/toastStore';
import { Button } from '@/shared/ui/Button';
import { Dialog } from '@/shared/ui/Dialog';
import { TextField } from '@/shared/ui/Field';
import { Stack } from '@/shared/ui/Layout';
import { Notice } from '@/shared/ui/Notice';
import { Spinner } from '@/shared/ui/Spinner';
import { claimOf, isWholePhone } from './cardCode';
import styles from './TillPage.module.css';
import { useTillStore } from './tillStore';

const CameraScanner = lazy(() => import('./CameraScanner'));

/** The three ways to say who is at the counter: the pad, a keyboard-style scanner, the camera. */
export function ClaimEntry(): ReactNode {
  const find = useTillStore((state) => state.find);
  const [typed, setTyped] = useState('');
  const [isScanning, setIsScanning] = useState(false);
  const input = useRef<HTMLInputElement>(null);

  useEffect(() => {
    // A scanner types wherever the focus is, and its closing Enter would press a focused button.
    const catchTyping = ({ key, target, ctrlKey, metaKey }: KeyboardEvent): void => {
      const isElsewhere = target instanceof Element && target.closest('input, select, dialog');
      if (/^\w$/.test(key) && !ctrlKey && !metaKey && !isElsewhere) input.current?.focus();
    };
    document.addEventListener('keydown', catchTyping);
    return () => document.removeEventListener('keydown', catchTyping);
  }, []);

  function submit(text: string): void {
    if (!text) return;
    const claim = claimOf(text);
    setTyped('');
    setIsScanning(false);
    if (claim) find(claim);
    else toast.error('Eso no es un teléfono de 10 dígitos ni el código de una tarjeta.');
  }

  function type(text: string): void {
    if (isWholePhone(text)) submit(text);
    else setTyped(text);
  }

  const digitKey = (digit: string): ReactNode => (
    <button key={digit} type="button" onClick={() => type(typed + digit)}>
      {digit}
    </button>
  );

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
          onChange={(event) => type(event.target.value)}
        />
      </form>
      <div className={styles.pad}>
        {[...'123456789'].map(digitKey)}
        <button type="button" aria-label="Borrar todo" onClick={() => setTyped('')}>
          <X />
        </button>
        {digitKey('0')}
        <button
          type="button"
          aria-label="Borrar un dígito"
          onClick={() => setTyped(typed.slice(0, -1))}
        >
          <Delete />
        </button>
      </div>
      <Button size="large" icon={ScanLine} onClick={() => setIsScanning(true)}>
        Escanear QR
      </Button>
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
