import { TZDateMini } from '@date-fns/tz';

const LOCAL_MINUTE = /^([1-9]\d{3})-(\d\d)-(\d\d)T(\d\d):(\d\d)/;

/**
 * The last instant of a minute on a zone's clock, so that replaying to "19:00" includes what the
 * log shows as done at 19:00. Undefined while the text is not yet a whole date and time.
 */
export function endOfMinute(localTime: string, timeZone: string): string | undefined {
  const parts = LOCAL_MINUTE.exec(localTime)?.slice(1).map(Number);
  if (!parts) return undefined;
  const [year = 0, month = 1, day = 1, hour = 0, minute = 0] = parts;
  const instant = new TZDateMini(year, month - 1, day, hour, minute, 59, 999, timeZone);
  return new Date(instant.getTime()).toISOString();
}
