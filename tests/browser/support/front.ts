import { once } from 'node:events';
import { createServer, request as forward, type Server as HttpServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Server } from './server';

/** A reverse proxy such as an operator puts before the server. Its origin is a secure context. */
export class Front {
  /** Text to add to a file, by path, as a new release would change it. */
  readonly suffixes = new Map<string, string>();
  /** The connections that a bad signal drops. */
  drops: RegExp | undefined;
  droppedCount = 0;
  private readonly proxy: HttpServer;

  private constructor(server: Server) {
    this.proxy = createServer((request, response) => {
      const { method, url = '' } = request;
      if (this.drops?.test(url)) {
        this.droppedCount++;
        return response.destroy();
      }
      const headers = { ...request.headers, 'accept-encoding': 'identity', 'if-none-match': '' };
      const upstream = forward(server.loopbackUrl + url, { method, headers }, (answer) => {
        const { 'content-length': _length, ...kept } = answer.headers;
        response.writeHead(answer.statusCode ?? 502, kept);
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

  get url(): string {
    return `http://127.0.0.1:${(this.proxy.address() as AddressInfo).port}`;
  }

  close(): void {
    this.proxy.close();
    this.proxy.closeAllConnections();
  }
}
