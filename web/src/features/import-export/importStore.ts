import { API_ROOT, api } from '@/shared/api/client';
import { type Failure, failureOf } from '@/shared/api/failure';
import { type Send, sendWithin } from '@/shared/api/transport';
import type { Answer, ImportReport } from '@/shared/api/types';
import { currentBusiness } from '@/shared/session/sessionStore';
import { useBusinessStore } from '@/shared/session/workspace';
import { createStore } from '@/shared/store/createStore';
import { write } from '@/shared/writes/write';
import { fieldOf, type ImportColumn } from './columnFields';

const MAX_FILE_BYTES = 50 * 1024 * 1024;
const IMPORT_TIMEOUT_MS = 15 * 60_000;
const UNFINISHED =
  'La importación no terminó. Vuelve a intentarlo: sigue donde se quedó, sin duplicar a nadie.';

interface ImportRequest {
  /** A copy, so that saving the file again changes nothing of what was previewed. */
  file: File;
  /** Of a workbook, in place of the one that the server chose. */
  sheet?: string;
  /** The owner's own reading of the columns, in place of the server's guess. */
  columns?: ImportColumn[];
  balancesForExisting: boolean;
  /** The index of the column whose yeses are consent to promotions. */
  consentColumn?: number;
}

/** A column that the server would not take for what it was set to. */
export interface ColumnError {
  index: number;
  message: string;
}

interface ImportState {
  request: ImportRequest | undefined;
  stage: 'choosing' | 'reading' | 'previewing' | 'importing' | 'done';
  /** The preview, and once done, the result. */
  report: ImportReport | undefined;
  failure: Failure | undefined;
  columnError: ColumnError | undefined;
  /** How many customers the business had when the import began, to count its progress from. */
  countBefore: number;
  choose: (file: File) => Promise<void>;
  /** `changedColumn` is the index of the one that the owner has just set. */
  preview: (request: ImportRequest, changedColumn?: number) => Promise<void>;
  run: () => Promise<void>;
  startOver: () => void;
}

export const useImportStore = createStore<ImportState>((set, get, store) => {
  /** The request that the report on screen answers. */
  let previewed: ImportRequest | undefined;

  return {
    request: undefined,
    stage: 'choosing',
    report: undefined,
    failure: undefined,
    columnError: undefined,
    countBefore: 0,

    async choose(chosen) {
      if (chosen.size > MAX_FILE_BYTES) {
        return set({ failure: { message: 'El archivo pasa de 50 MB. Divídelo en varios.' } });
      }
      const bytes = await chosen.arrayBuffer().catch(() => undefined);
      if (!bytes)
        return set({ failure: { message: 'No se pudo abrir el archivo. Elígelo de nuevo.' } });
      return get().preview({ file: new File([bytes], chosen.name), balancesForExisting: false });
    },

    async preview(request, changedColumn) {
      set({ request, stage: 'reading', failure: undefined, columnError: undefined });
      const { data, error } = await upload(api, request, {
        dryRun: true,
        fetch: sendWithin(IMPORT_TIMEOUT_MS),
      });
      if (get().request !== request) return;
      if (data) {
        previewed = request;
        return set({ stage: 'previewing', report: data });
      }
      const message = error.errors?.mapping;
      if (message && changedColumn !== undefined) {
        return set({ stage: 'previewing', columnError: { index: changedColumn, message } });
      }
      // Going back to the last good reading means that nothing unseen can be imported.
      const failure = failureOf(error, 'No se pudo leer el archivo.');
      set(
        get().report
          ? { stage: 'previewing', request: previewed, failure }
          : { ...store.getInitialState(), failure },
      );
    },

    async run() {
      const { request, report: approved } = get();
      if (!request || !approved) return;
      // The customers may have changed while the preview stood open.
      await get().preview(request);
      const { report: current = approved, failure: unchecked } = get();
      if (get().request !== request) return;
      if (unchecked) return set({ failure: { ...unchecked, message: UNFINISHED } });
      if (addsMore(current, approved)) {
        const message = 'Tus clientes cambiaron desde la vista previa. Revísala de nuevo.';
        return set({ failure: { message } });
      }
      const countBefore = useBusinessStore.getState().business.value?.customerCount ?? 0;
      set({ stage: 'importing', failure: undefined, countBefore });
      const failure = await write({
        name: 'import',
        what: `la importación de ${request.file.name}`,
        timeoutMs: IMPORT_TIMEOUT_MS,
        outcomeUrl: `${API_ROOT}/businesses/${currentBusiness().businessId}/imports/outcome`,
        send: (client) => upload(client, request, { dryRun: false }),
        isWanted: () => get().request === request,
        failure: UNFINISHED,
        onDone(report) {
          // A repeat finds every row already in, so the rows left out are those of the preview.
          const shown = get().report;
          set({
            stage: 'done',
            report: report.repeated && shown ? { ...shown, repeated: true } : report,
          });
        },
      });
      if (failure) set({ stage: 'previewing', failure });
    },

    startOver: () => set(store.getInitialState()),
  };
});

function addsMore(current: ImportReport, approved: ImportReport): boolean {
  return (
    current.created > approved.created ||
    current.balancesGiven > approved.balancesGiven ||
    current.consentsGiven > approved.consentsGiven ||
    current.toReview.length > approved.toReview.length
  );
}

function upload(
  client: Pick<typeof api, 'POST'>,
  { file, sheet, columns, balancesForExisting, consentColumn }: ImportRequest,
  { dryRun, fetch }: { dryRun: boolean; fetch?: Send },
): Promise<Answer<ImportReport>> {
  const mapped = columns?.filter(fieldOf).map((column) => `${column.index}:${fieldOf(column)}`);
  const mapping = mapped && (mapped.join(',') || 'none');
  return client.POST('/businesses/{businessId}/imports', {
    params: {
      path: currentBusiness(),
      query: { dryRun, mapping, sheet, balancesForExisting, consentColumn },
    },
    headers: { 'Content-Type': 'application/octet-stream' },
    // The schema calls raw bytes a string; the serializer is what sends them.
    body: '',
    bodySerializer: () => file,
    fetch,
  });
}
