import { ImageUp, Trash2 } from 'lucide-react';
import { type ChangeEvent, type ReactNode, useRef, useState } from 'react';
import type { Failure } from '@/shared/api/failure';
import { useIsOnScreen } from '@/shared/hooks/useIsOnScreen';
import { usePicture } from '@/shared/stamp-card/usePicture';
import { useTone } from '@/shared/stamp-card/useTone';
import { toast } from '@/shared/toasts/toastStore';
import { ActionButton, Button } from '@/shared/ui/controls/Button';
import { Meter } from '@/shared/ui/data/Meter';
import { FailureNotice } from '@/shared/ui/feedback/Notice';
import { Actions, Note } from '@/shared/ui/layout/Layout';
import type { Outcome } from '@/shared/writes/write';
import styles from './PictureUpload.module.css';
import { PICTURES, type PictureKind, usePictureStore } from './pictureStore';

interface PictureUploadProps {
  kind: PictureKind;
  legend: string;
  url: string | null;
}

/** A picture that is saved as soon as it is chosen, apart from the form around it. */
export function PictureUpload({ kind, legend, url }: PictureUploadProps): ReactNode {
  const { percentSent, upload, remove } = usePictureStore();
  const [failure, setFailure] = useState<Failure>();
  const input = useRef<HTMLInputElement>(null);
  const isOnScreen = useIsOnScreen();
  const picture = usePicture(url);
  const tone = useTone();
  const { noun } = PICTURES[kind];
  const percent = percentSent[kind];
  const isSending = percent !== undefined;

  async function report(outcome: Outcome): Promise<void> {
    setFailure(undefined);
    const refusal = await outcome;
    if (isOnScreen()) setFailure(refusal);
    else if (refusal) toast.failure(refusal);
  }

  async function onChosen({ target }: ChangeEvent<HTMLInputElement>): Promise<void> {
    const file = target.files?.[0];
    if (!file) return;
    await report(upload(kind, file));
    // Otherwise choosing the same file again would be no change.
    target.value = '';
  }

  return (
    <fieldset className={styles.upload}>
      <legend>{legend}</legend>
      {/* Naming the types makes an iPhone hand over its HEIC photos as JPEG. */}
      <input
        ref={input}
        type="file"
        accept="image/jpeg,image/png,image/webp"
        hidden
        onChange={onChosen}
      />
      <div className={styles.controls}>
        {picture && <img alt={`El ${noun} que subiste`} {...picture} {...tone} />}
        <Actions>
          <Button
            variant="secondary"
            icon={ImageUp}
            isBusy={isSending}
            onClick={() => input.current?.click()}
          >
            {url ? 'Cambiar' : 'Subir'} {noun}
          </Button>
          {url && !isSending && (
            <ActionButton variant="quiet" icon={Trash2} action={() => report(remove(kind))}>
              Quitar {noun}
            </ActionButton>
          )}
        </Actions>
      </div>
      {isSending ? (
        <div role="status">
          <Meter
            label={percent < 100 ? `Subiendo tu ${noun}...` : `Preparando tu ${noun}...`}
            reading={`${percent} %`}
            percent={percent}
          />
        </div>
      ) : (
        <Note>JPEG, PNG o WebP, de hasta 15 MB. Se guarda al subirlo.</Note>
      )}
      {failure && <FailureNotice failure={failure} />}
    </fieldset>
  );
}
