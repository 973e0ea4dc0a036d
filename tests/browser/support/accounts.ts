import { randomUUID } from 'node:crypto';
import type { Page } from '@playwright/test';
import type {
  Business,
  Customer,
  HistoryEntry,
  InvitedRole,
  Session,
} from '../../../web/src/shared/api/types';
import type { Server } from './server';

export const PASSWORD = 'contraseña de prueba';

export function freshEmail(): string {
  return `${randomUUID().slice(0, 8)}@example.com`;
}

/** Someone signed in over the API, who sets the scene for what a test does in the browser. */
export class Account {
  constructor(
    readonly server: Server,
    readonly session: Session,
    private readonly cookie: string,
  ) {}

  /** Calls one of the routes that answer with a sign-in. */
  static async open(server: Server, path: string, body: object): Promise<Account> {
    const response = await send(server, 'POST', path, body);
    const [cookie = ''] = response.headers.getSetCookie();
    return new Account(server, await response.json(), cookie);
  }

  static async admin(server: Server, email = freshEmail()): Promise<Account> {
    const invitation = /#invitacion=(\S+)/.exec(await server.run('admin', 'invite'))?.[1];
    return Account.open(server, '/admin/register', { email, password: PASSWORD, invitation });
  }

  get email(): string {
    return this.session.user.email;
  }

  async call<Answer>(method: string, path: string, body?: object, key?: string): Promise<Answer> {
    const response = await send(this.server, method, path, body, {
      Authorization: `Bearer ${this.session.token}`,
      ...(key && { 'Idempotency-Key': key }),
    });
    return JSON.parse((await response.text()) || 'null');
  }

  /** Opens a page as this account. A loopback origin is a secure context; the usual one is not. */
  async visit(page: Page, path: string, origin = this.server.url): Promise<void> {
    await this.takeOver(page, origin);
    await page.goto(origin + path);
  }

  /** Leaves the open page first, as an answer on its way there could set the old cookie again. */
  async takeOver(page: Page, origin: string): Promise<void> {
    if (page.url() !== 'about:blank') await page.goto('about:blank');
    await this.lendCookie(page, origin);
  }

  async lendCookie(page: Page, url = this.server.url): Promise<void> {
    const [name = '', value = ''] = this.cookie.split(/[=;]/);
    await page.context().clearCookies();
    await page.context().addCookies([{ name, value, url, httpOnly: true }]);
  }
}

let lastPhone = 5_500_000_000;

/** A registered business, driven by its owner. */
export class Shop {
  private constructor(
    readonly owner: Account,
    readonly id: string,
    readonly slug: string,
  ) {}

  static async register(
    server: Server,
    businessName = 'Café Luna',
    email = freshEmail(),
  ): Promise<Shop> {
    const owner = await Account.open(server, '/auth/register', {
      businessName,
      email,
      password: PASSWORD,
    });
    const { id, slug } = await owner.call<Business>('GET', `/businesses/${owner.session.user.id}`);
    return new Shop(owner, id, slug);
  }

  call<Answer>(method: string, path: string, body?: object): Promise<Answer> {
    return this.owner.call(method, `/businesses/${this.id}${path}`, body);
  }

  async enrol(name: string, { stamps = 0, phone = String(++lastPhone) } = {}): Promise<Customer> {
    const customer = await this.call<Customer>('POST', '/customers', { name, phone });
    return stamps > 0 ? this.stamp(customer, stamps) : customer;
  }

  async enrolMany(count: number): Promise<void> {
    await Promise.all(
      Array.from({ length: count }, (_, index) => this.enrol(`Cliente ${index + 1}`)),
    );
  }

  stamp({ id }: Customer, quantity: number): Promise<Customer> {
    return this.call('POST', `/customers/${id}/stamps`, { quantity });
  }

  /** The path of a card with its key, as staff hand it over. `POST` replaces the key first. */
  async keyedPath({ id }: Pick<Customer, 'id'>, method: 'GET' | 'POST' = 'GET'): Promise<string> {
    const body = method === 'POST' ? {} : undefined;
    const { link } = await this.call<{ link: string }>(method, `/customers/${id}/card-key`, body);
    return link.slice(new URL(link).origin.length);
  }

  async stampsOf({ id }: Customer): Promise<number> {
    return (await this.call<Customer>('GET', `/customers/${id}`)).stamps;
  }

  /** Waits until every read table has followed the log, as a verification does before it starts. */
  async catchUp(): Promise<void> {
    await this.call('POST', '/verifications', {});
  }

  async startSurvey(): Promise<string> {
    const survey = {
      isEnabled: true,
      question: '¿Qué pan horneamos?',
      option1: 'Conchas',
      option2: 'Orejas',
    };
    return (await this.call<{ surveyId: string }>('PATCH', '/survey', survey)).surveyId;
  }

  async vote({ id }: Customer, surveyId: string, option: 1 | 2): Promise<void> {
    await send(this.owner.server, 'POST', `/public/${this.slug}/votes`, {
      customerId: id,
      surveyId,
      option,
    });
  }

  async invite(role: InvitedRole | 'partner', email?: string): Promise<string> {
    return (await this.call<{ code: string }>('POST', '/invitations', { role, email })).code;
  }

  async hire(role: InvitedRole | 'partner', name: string, email = freshEmail()): Promise<Account> {
    const code = await this.invite(role);
    return Account.open(this.owner.server, '/auth/invitation', {
      code,
      name,
      email,
      password: PASSWORD,
    });
  }
}

export async function setPlan(admin: Account, shop: Shop, plan: Business['plan']): Promise<void> {
  await admin.call('PUT', `/admin/businesses/${shop.id}/plan`, { plan });
}

/** A customer's entries of these types, oldest first. */
export async function entriesOf(
  shop: Shop,
  { id }: Customer,
  types = ['StampsAdded'],
): Promise<HistoryEntry[]> {
  const { items } = await shop.call<{ items: HistoryEntry[] }>('GET', `/customers/${id}/history`);
  return items.filter(({ type }) => types.includes(type)).reverse();
}

async function send(
  server: Server,
  method: string,
  path: string,
  body?: object,
  headers?: Record<string, string>,
): Promise<Response> {
  const response = await fetch(`${server.loopbackUrl}/api/v1${path}`, {
    method,
    headers: {
      'Content-Type': 'application/json',
      ...headers,
    },
    body: body && JSON.stringify(body),
  });
  if (!response.ok)
    throw new Error(`${method} ${path}: ${response.status} ${await response.text()}`);
  return response;
}
