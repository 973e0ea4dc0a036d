import type { ReactNode } from 'react';
import type { Customer } from '../api/types';
import { formatDate } from '../format/dates';
import { Note } from '../ui/layout/Layout';

/** Until when a customer's stamps are good, in a shop where they lapse. */
export function LastDay({ customer: { stampsExpireOn } }: { customer: Customer }): ReactNode {
  return stampsExpireOn && <Note>Sus sellos valen hasta el {formatDate(stampsExpireOn)}.</Note>;
}
