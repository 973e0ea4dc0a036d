const counts = new Intl.NumberFormat('es-MX');

export function formatCount(count: number): string {
  return counts.format(count);
}

/** "1 sello", "3 sellos". The plural is the singular with an s unless given. */
export function countOf(count: number, singular: string, plural = `${singular}s`): string {
  return `${formatCount(count)} ${count === 1 ? singular : plural}`;
}

export function firstName(fullName: string): string {
  return fullName.trim().split(/\s+/)[0] ?? '';
}

/** How the audit pages name a customer without saying who they are. */
export function shortId(ref: string): string {
  return ref.slice(0, 8);
}
