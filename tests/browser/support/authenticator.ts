import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { type Account, PASSWORD } from './accounts';

const STEP_SECONDS = 30;

/** The app on someone's phone. Its codes come from `oathtool`. */
export class Authenticator {
  private lastStep = 0;

  constructor(private readonly secret: string) {}

  /** A code serves once, so a second one within a step is the next step's, which is also taken. */
  async nextCode(): Promise<string> {
    const step = Math.floor(Date.now() / 1_000 / STEP_SECONDS);
    this.lastStep = Math.max(step, this.lastStep + 1);
    if (this.lastStep > step + 1)
      throw new Error('No code is left in this step. Use a recovery code.');
    const flags = ['--totp', '--base32', `--now=@${this.lastStep * STEP_SECONDS}`];
    return (await promisify(execFile)('oathtool', [...flags, this.secret])).stdout.trim();
  }
}

export interface SecondFactor {
  authenticator: Authenticator;
  recoveryCodes: string[];
}

export async function turnOnSecondFactor(account: Account): Promise<SecondFactor> {
  const path = '/auth/second-factor';
  const { secret } = await account.call<{ secret: string }>('POST', path, { password: PASSWORD });
  const authenticator = new Authenticator(secret);
  const { recoveryCodes } = await account.call<SecondFactor>('POST', `${path}/confirm`, {
    code: await authenticator.nextCode(),
  });
  return { authenticator, recoveryCodes };
}
