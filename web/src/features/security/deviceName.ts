import Bowser from 'bowser';

/** "Chrome en Android". A program that is no browser goes by the first word that it sent. */
export function deviceName(userAgent: string | null): string {
  if (!userAgent?.trim()) return 'Dispositivo desconocido';
  const { browser, os, platform } = Bowser.parse(userAgent);
  const device = os.name === 'iOS' ? platform.model : os.name;
  if (browser.name && device) return `${browser.name} en ${device}`;
  return device ?? userAgent.trim().replace(/[/\s].*/, '');
}
