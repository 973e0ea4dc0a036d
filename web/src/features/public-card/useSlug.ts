import { useParams } from 'react-router';

/** The business in the address, which people type with capitals too. */
export function useSlug(): string {
  return useParams().slug?.toLowerCase() ?? '';
}
