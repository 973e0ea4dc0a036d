import { awaitServer, serverAnswered } from './connectionStore';
import type { Problem } from './types';

const PROBLEM_TYPE = 'application/problem+json';
const UNREACHABLE = 'No hay conexión con el servidor. Revisa tu internet.';
const TIMED_OUT = 'El servidor tardó demasiado en responder.';

/** A `fetch` that never rejects, and whose every failure is a problem document. */
export function sendWithin(timeoutMs: number): (request: Request) => Promise<Response> {
  return async (request) => {
    const deadline = new AbortController();
    const timer = setTimeout(() => deadline.abort(), timeoutMs);
    awaitServer();
    try {
      const { url, method, headers } = request;
      const isFile = headers.get('Content-Type') === 'application/octet-stream';
      const body = isFile ? await request.blob() : (await request.text()) || undefined;
      const response = await fetch(url, { method, headers, body, signal: deadline.signal });
      // Reading the body here keeps a download that stalls halfway under the same deadline.
      await response.clone().arrayBuffer();
      const isFromServer =
        response.ok || response.headers.get('Content-Type')?.includes(PROBLEM_TYPE);
      if (!isFromServer) return unanswered(UNREACHABLE);
      if (response.status !== 503) serverAnswered();
      return response;
    } catch {
      return unanswered(deadline.signal.aborted ? TIMED_OUT : UNREACHABLE);
    } finally {
      clearTimeout(timer);
    }
  };
}

function unanswered(detail: string): Response {
  const problem: Problem = { status: 503, title: 'No answer', code: 'unavailable', detail };
  return new Response(JSON.stringify(problem), {
    status: problem.status,
    headers: { 'Content-Type': PROBLEM_TYPE },
  });
}
