import copy from 'copy-to-clipboard';
import { Check, Copy } from 'lucide-react';
import { type ReactNode, useEffect, useState } from 'react';
import { toast } from '../../toasts/toastStore';
import { Button } from '../controls/Button';

const CONFIRMATION_MS = 2_000;

interface CopyButtonProps {
  text: string;
  label: string;
  successMessage: string;
}

export function CopyButton({ text, label, successMessage }: CopyButtonProps): ReactNode {
  const [isCopied, setIsCopied] = useState(false);

  useEffect(() => {
    if (!isCopied) return undefined;
    const timer = setTimeout(() => setIsCopied(false), CONFIRMATION_MS);
    return () => clearTimeout(timer);
  }, [isCopied]);

  async function copyText(): Promise<void> {
    const didCopy = await copy(text);
    setIsCopied(didCopy);
    if (didCopy) toast.success(successMessage);
    else toast.error('No se pudo copiar. Selecciona el texto y cópialo a mano.');
  }

  return (
    <Button variant="secondary" icon={isCopied ? Check : Copy} onClick={copyText}>
      {isCopied ? '¡Copiado!' : label}
    </Button>
  );
}

export function CopyLinkButton({ link }: { link: string }): ReactNode {
  return (
    <CopyButton text={link} label="Copiar enlace" successMessage="URL copiada al portapapeles." />
  );
}
