import { awaitServer, serverAnswered } from './connectionStore';
import type { Problem } from './types';

const PROBLEM_TYPE = 'application/problem+json';
const UNREACHABLE = 'No hay conexión con el servidor. Revisa tu internet.';
const BLOCKED = 'La solicitud fue rechazada antes de llegar al servidor.';
const TIMED_OUT = 'El servidor tardó demasiado en responder.';

export const REQUEST_TIMEOUT_MS = 15_000;

/** A `fetch` that never rejects, and whose every failure is a problem document. */
export type Send = (request: Request) => Promise<Response>;

/** Hears what share of a request's body has left the device, from 0 to 1. */
export type OnProgress = (share: number) => void;

export function sendWithin(timeoutMs: number, onProgress?: OnProgress): Send {
  return async (request) => {
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), timeoutMs);
    awaitServer();
    try {
      const { url, method, headers } = request;
      const body = await bodyOf(request);
      const init = { method, headers, body, signal: deadline.signal };
      const response = await (onProgress ? upload(url, init, onProgress) : fetch(url, init));
      // Reading the body here keeps a download that stalls halfway under the same deadline.
      await response.clone().arrayBuffer();
      const isFromServer =
        response.ok || response.headers.get('Content-Type')?.includes(PROBLEM_TYPE);
      // A proxy that refuses a request, such as too large a file, has certainly not passed it on.
      if (!isFromServer && response.status < 500)
        return respond({ ...outage(BLOCKED), status: 502 });
      if (!isFromServer) return unanswered();
      if (response.status !== 503) serverAnswered();
      return response;
    } catch {
      return unanswered(deadline.signal.aborted ? TIMED_OUT : UNREACHABLE);
    } finally {
      clearTimeout(timer);
    }
  };
}

interface Upload extends Pick<Request, 'method' | 'headers' | 'signal'> {
  body: Blob | string | undefined;
}

/** Stands in for `fetch`, which cannot tell how much of a body it has sent. */
function upload(
  url: string,
  { method, headers, body, signal }: Upload,
  onProgress: OnProgress,
): Promise<Response> {
  return new Promise((resolve, reject) => {
    const call = new XMLHttpRequest();
    call.open(method, url);
    for (const [name, value] of headers) call.setRequestHeader(name, value);
    call.upload.onprogress = ({ loaded, total }) => onProgress(loaded / (total || 1));
    call.onload = () => {
      const lines = call.getAllResponseHeaders().matchAll(/^(.+?): (.*)$/gm);
      const answered = Array.from(lines, ([, name = '', value = '']): [string, string] => [
        name,
        value,
      ]);
      resolve(new Response(call.responseText || null, { status: call.status, headers: answered }));
    };
    call.onerror = reject;
    call.onabort = reject;
    signal.onabort = () => call.abort();
    call.send(body);
  });
}

export async function bodyOf(request: Request): Promise<Blob | string | undefined> {
  const isFile = request.headers.get('Content-Type') === 'application/octet-stream';
  return isFile ? request.blob() : (await request.text()) || undefined;
}

/** Whether the server answered before it had caught up with its log. */
export function isStale(response: Response | undefined): boolean {
  return response?.headers.get('Lealtad-Stale') === 'true';
}

/** Whether asking again later may well go better. */
export function isOutage({ status }: Problem): boolean {
  return status >= 429;
}

export function outage(detail = UNREACHABLE, code = 'unavailable'): Problem {
  return { status: 503, title: 'No answer', code, detail };
}

export function unanswered(detail?: string, code?: string): Response {
  return respond(outage(detail, code));
}

function respond(problem: Problem): Response {
  return new Response(JSON.stringify(problem), {
    status: problem.status,
    headers: { 'Content-Type': PROBLEM_TYPE },
  });
}
