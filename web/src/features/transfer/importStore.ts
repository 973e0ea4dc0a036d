import { api } from '@/shared/api/client';
import { type Failure, failureOf } from '@/shared/api/failure';
import { randomKey } from '@/shared/api/idempotency';
import { sendWithin } from '@/shared/api/transport';
import type { Answer, ImportReport } from '@/shared/api/types';
import { currentBusiness } from '@/shared/session/sessionStore';
import { useBusinessStore } from '@/shared/session/workspace';
import { createStore } from '@/shared/store/createStore';
import { loaderOf } from '@/shared/store/remote';

const MAX_FILE_BYTES = 50 * 1024 * 1024;
const IMPORT_TIMEOUT_MS = 15 * 60_000;
const PROGRESS_EVERY_MS = 1_000;

export type ImportColumn = ImportReport['columns'][number];

interface ImportRequest {
  file: File;
  /** The owner's own reading of the columns, in place of the server's guess. */
  columns?: ImportColumn[];
  balancesForExisting: boolean;
}

interface ImportState {
  request: ImportRequest | undefined;
  stage: 'choosing' | 'reading' | 'previewing' | 'importing' | 'done';
  /** The preview, and once done, the result. */
  report: ImportReport | undefined;
  failure: Failure | undefined;
  /** How many customers the business had when the import began, to count its progress from. */
  countBefore: number;
  preview: (request: ImportRequest) => Promise<unknown>;
  run: () => Promise<void>;
  startOver: () => void;
}

export const useImportStore = createStore<ImportState>((set, get, store) => {
  /** The request that the report on screen answers. */
  let previewed: ImportRequest | undefined;
  const loadPreview = loaderOf<ImportReport>((remote) => {
    const { stage, report, request } = get();
    if (stage !== 'reading' || remote.status === 'loading') return;
    if (remote.status === 'ready') {
      previewed = request;
      return set({ stage: 'previewing', report: remote.value });
    }
    // Going back to the last good reading means that nothing unseen can be imported.
    const failure = failureOf(remote.problem, 'No se pudo leer el archivo.');
    set(
      report
        ? { stage: 'previewing', request: previewed, failure }
        : { ...store.getInitialState(), failure },
    );
  });

  return {
    request: undefined,
    stage: 'choosing',
    report: undefined,
    failure: undefined,
    countBefore: 0,

    async preview(request) {
      if (request.file.size > MAX_FILE_BYTES) {
        return set({ failure: { message: 'El archivo pasa de 50 MB. Divídelo en varios.' } });
      }
      set({ request, stage: 'reading', failure: undefined });
      return loadPreview(upload(request, { dryRun: true }));
    },

    async run() {
      const { request } = get();
      if (!request) return;
      const { businessId } = currentBusiness();
      const countCustomers = (): Promise<unknown> => useBusinessStore.getState().load(businessId);
      await countCustomers();
      const countBefore = useBusinessStore.getState().business.value?.customerCount ?? 0;
      set({ stage: 'importing', failure: undefined, countBefore });

      const progress = setInterval(
        () => get().request === request && countCustomers(),
        PROGRESS_EVERY_MS,
      );
      const { data, error } = await upload(request, { dryRun: false });
      clearInterval(progress);
      if (get().request !== request) return;
      countCustomers();
      if (data) return set({ stage: 'done', report: data });
      const message =
        'La importación no terminó. Vuelve a intentarlo: sigue donde se quedó, sin duplicar a nadie.';
      set({ stage: 'previewing', failure: failureOf(error, message) });
    },

    startOver: () => set(store.getInitialState()),
  };
});

function upload(
  { file, columns, balancesForExisting }: ImportRequest,
  { dryRun }: { dryRun: boolean },
): Promise<Answer<ImportReport>> {
  const mapping = columns
    ?.flatMap(({ index, field }) => (field ? `${index}:${field}` : []))
    .join(',');
  return api.POST('/businesses/{businessId}/imports', {
    params: { path: currentBusiness(), query: { dryRun, mapping, balancesForExisting } },
    headers: { 'Content-Type': 'application/octet-stream', 'Idempotency-Key': randomKey() },
    // The schema calls raw bytes a string; the serializer is what sends them.
    body: '',
    bodySerializer: () => file,
    fetch: sendWithin(IMPORT_TIMEOUT_MS),
  });
}
