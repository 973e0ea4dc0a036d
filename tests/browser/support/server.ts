import { type ChildProcess, execFile, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, readdir, readFile, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { promisify } from 'node:util';
import { expect } from '@playwright/test';
import getPort from 'get-port';
import PostalMime from 'postal-mime';

export const HOST = 'lealtad.test';
export const REPOSITORY = resolve(import.meta.dirname, '../../..');
const BINARY = resolve(REPOSITORY, process.env.LEALTAD_BIN ?? 'target/debug/lealtad');
const START_TIMEOUT_MS = 60_000;

/** A developer's own settings must never point a test at their database or their mail server. */
const env = Object.fromEntries(
  Object.entries(process.env).filter(([name]) => !/^(LEALTAD_|DATABASE_URL$)/.test(name)),
);

/** The real binary, with a private database of its own. */
export class Server {
  /** Where the browser finds it. */
  readonly url: string;
  /** Where the tests' own requests find it. */
  readonly loopbackUrl: string;
  /** All that it has printed. */
  output = '';
  private process: ChildProcess | undefined;

  private constructor(
    private readonly port: number,
    private readonly dataDir: string,
    private readonly flags: string[],
  ) {
    this.url = `http://${HOST}:${port}`;
    this.loopbackUrl = `http://127.0.0.1:${port}`;
  }

  static async launch(flags: string[] = []): Promise<Server> {
    const dataDir = await mkdtemp(join(tmpdir(), 'lealtad-browser-'));
    const server = new Server(await getPort({ host: '127.0.0.1' }), dataDir, flags);
    try {
      await server.start();
    } catch (error) {
      await server.dispose();
      throw error;
    }
    return server;
  }

  async start(): Promise<void> {
    // A domain is the public address, and the plain port still serves.
    const publicUrl = this.flags.includes('--domain') ? [] : ['--public-url', this.url];
    const address = ['--listen', `127.0.0.1:${this.port}`, ...publicUrl];
    const child = spawn(BINARY, ['serve', '--data-dir', this.dataDir, ...address, ...this.flags], {
      env,
    });
    for (const stream of [child.stdout, child.stderr]) {
      stream.on('data', (text) => {
        this.output += text;
      });
    }
    await once(child, 'spawn');
    this.process = child;
    const hasSettled = async (): Promise<boolean> => child.exitCode !== null || this.isReady();
    await expect.poll(hasSettled, { timeout: START_TIMEOUT_MS, intervals: [100] }).toBe(true);
    if (child.exitCode !== null) throw new Error(`The server did not start:\n${this.output}`);
  }

  async stop(): Promise<void> {
    if (this.process?.kill('SIGTERM')) await once(this.process, 'exit');
    this.process = undefined;
  }

  async dispose(): Promise<void> {
    await this.stop();
    await rm(this.dataDir, { recursive: true });
  }

  /** Runs a subcommand on this server's data, and returns what it prints. */
  async run(...args: string[]): Promise<string> {
    const { stdout } = await promisify(execFile)(BINARY, [...args, '--data-dir', this.dataDir], {
      env,
    });
    return stdout;
  }

  /** Runs SQL on its database, past the triggers that guard the log, and returns the rows. */
  async sql(statements: string): Promise<string> {
    const script = `set session_replication_role = replica; ${statements}`;
    const { stdout } = await promisify(execFile)('psql', [...this.psqlFlags(), '-c', script]);
    return stdout.trim();
  }

  /** Keeps a business's read tables from following its log, until the returned function is called. */
  async stallProjection(businessId: string, projection: string): Promise<() => Promise<void>> {
    const session = spawn('psql', this.psqlFlags());
    session.stdin.write(
      `begin; select 'locked' from checkpoints
       where business_id = '${businessId}' and projection = '${projection}' for update;\n`,
    );
    await once(session.stdout, 'data');
    return async () => {
      session.stdin.end();
      await once(session, 'exit');
    };
  }

  private psqlFlags(): string[] {
    const socket = join(this.dataDir, 'postgres');
    return [
      '-XqAt',
      '-v',
      'ON_ERROR_STOP=1',
      '-h',
      socket,
      '-p',
      '5432',
      '-U',
      'lealtad',
      'postgres',
    ];
  }

  /** The link in the mail to this address, once that is in the outbox. */
  async linkMailedTo(address: string): Promise<string> {
    await expect.poll(() => this.mailTo(address)).toBeDefined();
    const link = /http:\S+#\S+/.exec((await this.mailTo(address)) ?? '')?.[0];
    if (!link) throw new Error(`The mail to ${address} has no link`);
    return link;
  }

  private async mailTo(address: string): Promise<string | undefined> {
    const outbox = join(this.dataDir, 'outbox');
    const names = await readdir(outbox).catch(() => []);
    for (const name of names.filter((each) => each.endsWith('.eml'))) {
      const mail = await PostalMime.parse(await readFile(join(outbox, name)));
      if (mail.to?.[0]?.address === address) return mail.text;
    }
    return undefined;
  }

  private isReady(): Promise<boolean> {
    return fetch(`${this.loopbackUrl}/readyz`).then(
      ({ ok }) => ok,
      () => false,
    );
  }
}
