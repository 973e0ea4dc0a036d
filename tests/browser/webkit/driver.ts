import { type ChildProcess, spawn } from 'node:child_process';
import { once } from 'node:events';
import { mkdtemp, rm } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { expect } from '@playwright/test';
import getPort from 'get-port';

const ELEMENT_ID = 'element-6066-11e4-a52e-4f735466cecf';
const START_TIMEOUT_MS = 30_000;
/** The browser's window goes no narrower than 450 px. At this scale that is a phone's 360. */
const SCALE = 1.25;
const WINDOW = { width: 450, height: 1_000 };

/** Debian's WebKitGTK on a virtual display, driven through plain WebDriver. */
export class WebKit {
  private sessionPath = '';

  private constructor(
    private readonly driver: ChildProcess,
    private readonly port: number,
    private readonly home: string,
  ) {}

  static async launch(): Promise<WebKit> {
    const port = await getPort({ host: '127.0.0.1' });
    const home = await mkdtemp(join(tmpdir(), 'lealtad-webkit-'));
    const driver = spawn(
      'xvfb-run',
      [
        '--auto-servernum',
        '--server-args=-screen 0 1280x1200x24',
        'WebKitWebDriver',
        `--port=${port}`,
      ],
      {
        // A process group of its own, so that the display and the browser end with it.
        detached: true,
        stdio: 'ignore',
        env: {
          PATH: process.env.PATH,
          HOME: home,
          TMPDIR: home,
          GDK_DPI_SCALE: String(SCALE),
          NO_AT_BRIDGE: '1',
        },
      },
    );
    await once(driver, 'spawn');
    const webKit = new WebKit(driver, port, home);
    try {
      await webKit.openSession();
    } catch (cause) {
      await webKit.quit();
      throw new Error('WebKit did not start. Install webkit2gtk-driver, xvfb and xauth.', {
        cause,
      });
    }
    return webKit;
  }

  async quit(): Promise<void> {
    if (this.sessionPath) await this.command('DELETE', '').catch(() => undefined);
    if (this.driver.pid && this.driver.exitCode === null) {
      process.kill(-this.driver.pid);
      await once(this.driver, 'exit');
    }
    await rm(this.home, { recursive: true, maxRetries: 5 });
  }

  async goto(url: string): Promise<void> {
    await this.command('POST', '/url', { url: 'about:blank' });
    await this.command('POST', '/url', { url });
  }

  async back(): Promise<void> {
    await this.command('POST', '/back', {});
  }

  async forgetCookies(): Promise<void> {
    await this.command('DELETE', '/cookie');
  }

  /** Runs a function in the page. It can use nothing from outside itself. */
  evaluate<Result>(script: () => Result): Promise<Awaited<Result>> {
    return this.command('POST', '/execute/sync', { script: `return (${script})()`, args: [] });
  }

  async expectText(text: string): Promise<void> {
    // A page that is being replaced has no body, or drops the script.
    const shown = (): Promise<unknown> =>
      this.evaluate(() => document.body.textContent).catch(String);
    await expect.poll(shown).toContain(text);
  }

  /** Presses the button or link with this text, once it is still and nothing covers it. */
  async press(label: string): Promise<void> {
    const locate = (): Promise<Spot | null> =>
      this.command('POST', '/execute/sync', {
        script: `return (${spotOf})(arguments[0])`,
        args: [label],
      });
    let spot = await locate();
    const isStill = async (): Promise<boolean> => {
      const before = spot;
      spot = await locate();
      return spot !== null && isDeepStrictEqual(spot, before);
    };
    await expect
      .poll(isStill, { message: `"${label}" can be pressed`, intervals: [100] })
      .toBe(true);
    const { x, y } = spot as Spot;
    // The driver's own click ignores the scale, and so misses.
    const actions = [
      { type: 'pointerMove', x: Math.round(x * SCALE), y: Math.round(y * SCALE), duration: 0 },
      { type: 'pointerDown', button: 0 },
      { type: 'pointerUp', button: 0 },
    ];
    await this.command('POST', '/actions', {
      actions: [{ type: 'pointer', id: 'finger', actions }],
    });
  }

  async type(label: string, text: string): Promise<void> {
    await this.expectText(label);
    const input = await this.find(`//input[@id=//label[.="${label}"]/@for]`);
    await this.command('POST', `${input}/value`, { text });
    // The driver answers before the page has had every key.
    await expect.poll(() => this.command('GET', `${input}/property/value`)).toBe(text);
  }

  async screenshot(): Promise<Buffer> {
    return Buffer.from(await this.command<string>('GET', '/screenshot'), 'base64');
  }

  private async openSession(): Promise<void> {
    await expect(() => this.command('GET', '/status')).toPass({
      timeout: START_TIMEOUT_MS,
      intervals: [100],
    });
    const { sessionId } = await this.command<{ sessionId: string }>('POST', '/session', {
      capabilities: {},
    });
    this.sessionPath = `/session/${sessionId}`;
    await this.command('POST', '/window/rect', WINDOW);
  }

  private async find(xpath: string): Promise<string> {
    const found = await this.command<Record<string, string>>('POST', '/element', {
      using: 'xpath',
      value: xpath,
    });
    return `/element/${found[ELEMENT_ID]}`;
  }

  private async command<Value>(method: string, path: string, body?: object): Promise<Value> {
    const response = await fetch(`http://127.0.0.1:${this.port}${this.sessionPath}${path}`, {
      method,
      body: body && JSON.stringify(body),
    });
    const { value } = await response.json();
    if (!response.ok) throw new Error(`${method} ${path}: ${value.error}. ${value.message}`);
    return value;
  }
}

interface Spot {
  x: number;
  y: number;
}

/** Runs in the page. The middle of a control, unless it is missing or something covers it. */
function spotOf(label: string): Spot | null {
  const controls = [
    ...document.querySelectorAll('main button:not([aria-selected="true"]), main a'),
  ];
  const control = controls.find(({ textContent }) => textContent?.trim() === label);
  if (!control) return null;
  control.scrollIntoView({ block: 'nearest' });
  const { left, top, width, height } = control.getBoundingClientRect();
  const spot = { x: left + width / 2, y: top + height / 2 };
  return control.contains(document.elementFromPoint(spot.x, spot.y)) ? spot : null;
}
