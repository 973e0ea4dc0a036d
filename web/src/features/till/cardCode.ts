import { parsePhone } from '@/shared/forms/phone';

/** Who is at the counter, as far as the till has been told. */
export interface Claim {
  customerId?: string;
  phone?: string;
}

/** A keyboard-style scanner set to another layout types other marks in place of the hyphens. */
const ENDS_WITH_ID = /([\da-f]{8})\W([\da-f]{4})\W([\da-f]{4})\W([\da-f]{4})\W([\da-f]{12})$/;
/** Ten digits that are not the start of a longer number with a dialling prefix. */
const WHOLE_PHONE = /^(?!52|0[14]|005)\d{10}$/;

/** Reads a card's QR code or a phone number. */
export function claimOf(text: string): Claim | undefined {
  const id = ENDS_WITH_ID.exec(text.trim().toLowerCase());
  if (id) return { customerId: id.slice(1).join('-') };
  const phone = /[a-z]/i.test(text) ? null : parsePhone(text);
  return phone ? { phone } : undefined;
}

export function isWholePhone(typed: string): boolean {
  return WHOLE_PHONE.test(typed);
}
