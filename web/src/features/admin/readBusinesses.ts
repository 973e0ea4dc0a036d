import { api } from '@/shared/api/client';
import type { Answer, BusinessSummary, Page } from '@/shared/api/types';
import { tabMemory } from '@/shared/device/storage';
import { readBusiness } from '@/shared/session/workspace';

// The admin's list does not wait for the logs, so right after a write it may show what was there
// before. The few businesses that this tab has written to are therefore asked one by one.

const STORAGE_KEY = 'written-businesses';
const MOST_REMEMBERED = 5;

export interface BusinessFilter {
  term: string;
  isOverdueOnly: boolean;
}

export function markAsWritten(businessId: string): void {
  const others = writtenIds().filter((id) => id !== businessId);
  tabMemory.remember(STORAGE_KEY, [businessId, ...others].slice(0, MOST_REMEMBERED));
}

export async function readBusinesses(
  { term, isOverdueOnly }: BusinessFilter,
  cursor: string | undefined,
): Promise<Answer<Page<BusinessSummary>>> {
  const { data, error } = await api.GET('/admin/businesses', {
    params: { query: { q: term || undefined, overdue: isOverdueOnly || undefined, cursor } },
  });
  if (error) return { error };
  const rows = await Promise.all(data.items.map(asItIsNow));
  return { data: { ...data, items: rows.flat() } };
}

/** The date that the list has now, which a payment may have moved since the row was read. */
export async function readPaidUntil(row: BusinessSummary): Promise<string | null> {
  const { data } = await api.GET('/admin/businesses', { params: { query: { q: row.slug } } });
  return (data?.items.find(({ id }) => id === row.id) ?? row).paidUntil;
}

/** The row, or none if its business is gone. */
async function asItIsNow(row: BusinessSummary): Promise<BusinessSummary[]> {
  if (!writtenIds().includes(row.id)) return [row];
  const { data: { plan } = row, error } = await readBusiness(row.id);
  return error?.status === 404 ? [] : [{ ...row, plan }];
}

function writtenIds(): string[] {
  return tabMemory.recall<string[]>(STORAGE_KEY) ?? [];
}
