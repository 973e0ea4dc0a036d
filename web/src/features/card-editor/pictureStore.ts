import type { Business } from '@/shared/api/types';
import { type Versioned, versioned } from '@/shared/api/versioned';
import { currentBusiness } from '@/shared/session/sessionStore';
import { createStore } from '@/shared/store/createStore';
import { toast } from '@/shared/toasts/toastStore';
import { type Outcome, write } from '@/shared/writes/write';
import { useCardEditorStore } from './cardEditorStore';

const MAX_PICTURE_BYTES = 15 * 1024 * 1024;
/** The largest picture takes this long at half a megabit a second. */
const UPLOAD_TIMEOUT_MS = 4 * 60_000;

export const PICTURES = {
  logo: { noun: 'logo', path: '/businesses/{businessId}/logo' },
  stamp: { noun: 'sello', path: '/businesses/{businessId}/stamp-picture' },
} as const;

export type PictureKind = keyof typeof PICTURES;

interface PictureState {
  /** Of each picture that is on its way. */
  percentSent: Partial<Record<PictureKind, number>>;
  upload: (kind: PictureKind, file: File) => Outcome;
  remove: (kind: PictureKind) => Outcome;
}

export const usePictureStore = createStore<PictureState>((set, get) => {
  function setPercent(kind: PictureKind, percent: number | undefined): void {
    set({ percentSent: { ...get().percentSent, [kind]: percent } });
  }

  return {
    percentSent: {},

    async upload(kind, file) {
      const { noun, path } = PICTURES[kind];
      const message = `No se pudo subir tu ${noun}.`;
      if (file.size > MAX_PICTURE_BYTES)
        return { message, cause: 'La imagen pesa más de 15 MB. Elige una más ligera.' };
      // A phone may offer a photo that is only in its cloud, which would fail like a lost answer.
      const bytes = await file.arrayBuffer().catch(() => undefined);
      if (!bytes) return { message, cause: 'No se pudo abrir el archivo. Elígelo de nuevo.' };

      setPercent(kind, 0);
      const failure = await write({
        name: 'uploadPicture',
        what: `el cambio de tu ${noun}`,
        lane: path,
        timeoutMs: UPLOAD_TIMEOUT_MS,
        onProgress(share) {
          // An attempt that the owner stopped waiting for may still be sending.
          if (get().percentSent[kind] !== undefined) setPercent(kind, Math.round(share * 100));
        },
        send: (client) =>
          versioned(
            client.PUT(path, {
              params: { path: currentBusiness() },
              headers: { 'Content-Type': 'application/octet-stream' },
              // The schema calls raw bytes a string; the serializer is what sends them.
              body: '',
              bodySerializer: () => bytes,
            }),
          ),
        failure: message,
        onDone: (business) => showSaved(business, `Tu ${noun} ya está en tu tarjeta.`),
      });
      setPercent(kind, undefined);
      return failure;
    },

    remove(kind) {
      const { noun, path } = PICTURES[kind];
      return write({
        name: 'removePicture',
        what: `el retiro de tu ${noun}`,
        lane: path,
        send: (client) => versioned(client.DELETE(path, { params: { path: currentBusiness() } })),
        failure: `No se pudo quitar tu ${noun}.`,
        onDone: (business) => showSaved(business, `Quitamos el ${noun} que subiste.`),
      });
    },
  };
});

function showSaved(business: Versioned<Business>, message: string): void {
  useCardEditorStore.getState().loader.put(business);
  toast.success(message);
}
