import createClient from 'openapi-fetch';
import { toast } from '../toasts/toastStore';
import { idempotency } from './idempotency';
import type { paths } from './schema';
import { sendWithin } from './transport';

export const API_ROOT = '/api/v1';
const REQUEST_TIMEOUT_MS = 15_000;

export const api = createClient<paths>({
  baseUrl: API_ROOT,
  fetch: sendWithin(REQUEST_TIMEOUT_MS),
});

api.use(idempotency(), {
  onResponse({ response }) {
    if (response.headers.get('Lealtad-Stale') === 'true') {
      toast.alert('Es posible que aún no veas los últimos cambios. Recarga en un momento.');
    }
  },
});
