import { once } from 'node:events';
import { createReadStream, existsSync } from 'node:fs';
import {
  createServer,
  request as forward,
  type Server as HttpServer,
  type IncomingMessage,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import { extname, join } from 'node:path';
import { HOST, type Server } from './server';

const FILE_TYPES: Record<string, string> = {
  '.css': 'text/css',
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.svg': 'image/svg+xml',
  '.webmanifest': 'application/manifest+json',
  '.woff2': 'font/woff2',
};

/** Decides, in its own time, what becomes of an answer that the server has already given. */
type Meddler = (request: IncomingMessage, status: number) => Promise<'pass' | 'lose'>;

/** A reverse proxy such as an operator puts before the server. */
export class Front {
  /** Text to add to a file, by path, as a new release would change it. */
  readonly suffixes = new Map<string, string>();
  /** The connections that a bad signal drops. */
  drops: RegExp | undefined;
  droppedCount = 0;
  meddle: Meddler | undefined;
  /** The folder of a built web app, which is served in place of the server's own. */
  webApp: string | undefined;
  private readonly proxy: HttpServer;

  private constructor(server: Server) {
    this.proxy = createServer((request, response) => {
      const { method, url = '' } = request;
      if (this.drops?.test(url)) {
        this.droppedCount++;
        return response.destroy();
      }
      const file = this.fileFor(request);
      if (file) {
        response.writeHead(200, { 'Content-Type': FILE_TYPES[extname(file)] });
        return createReadStream(file).pipe(response);
      }
      const headers = { ...request.headers, 'accept-encoding': 'identity', 'if-none-match': '' };
      const upstream = forward(server.loopbackUrl + url, { method, headers }, async (answer) => {
        const status = answer.statusCode ?? 502;
        if ((await this.meddle?.(request, status)) === 'lose') {
          response.writeHead(502).end();
          return;
        }
        const { 'content-length': _length, ...kept } = answer.headers;
        response.writeHead(status, kept);
        answer.pipe(response, { end: false });
        answer.on('close', () => response.end(this.suffixes.get(url)));
      });
      upstream.on('error', () => (response.headersSent ? response : response.writeHead(502)).end());
      response.on('close', () => upstream.destroy());
      return request.pipe(upstream);
    });
  }

  static async open(server: Server): Promise<Front> {
    const front = new Front(server);
    await once(front.proxy.listen(0, '127.0.0.1'), 'listening');
    return front;
  }

  /** Its address as a name, which gets no service worker. */
  get plainUrl(): string {
    return this.url.replace('127.0.0.1', HOST);
  }

  /** Its loopback address, which is a secure context. */
  get url(): string {
    return `http://127.0.0.1:${(this.proxy.address() as AddressInfo).port}`;
  }

  close(): void {
    this.proxy.close();
    this.proxy.closeAllConnections();
  }

  private fileFor({ url = '', headers }: IncomingMessage): string | undefined {
    const { pathname } = new URL(url, this.url);
    if (!this.webApp || pathname.startsWith('/api/')) return undefined;
    const file = join(this.webApp, headers.accept?.includes('text/html') ? 'index.html' : pathname);
    return extname(file) && existsSync(file) ? file : undefined;
  }
}
