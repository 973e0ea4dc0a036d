import { once } from 'node:events';
import {
  createServer,
  request as forward,
  type Server as HttpServer,
  type IncomingMessage,
} from 'node:http';
import type { AddressInfo } from 'node:net';
import { HOST, type Server } from './server';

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
  private readonly proxy: HttpServer;

  private constructor(server: Server) {
    this.proxy = createServer((request, response) => {
      const { method, url = '' } = request;
      if (this.drops?.test(url)) {
        this.droppedCount++;
        return response.destroy();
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
}
