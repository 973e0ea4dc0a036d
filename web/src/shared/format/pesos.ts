const CENTAVOS_PER_PESO = 100;
/** A comma before three digits groups thousands, and before one or two it is a decimal point. */
const PESOS = /^\$?\s*(\d{1,3}(?:,\d{3})+|\d*)(?:[.,](\d{0,2}))?$/;

/** The centavos in "50", "$1,250.50" or "49,9". Undefined for what is no amount. */
export function parsePesos(typed: string): number | undefined {
  const [, pesos = '', centavos = ''] = PESOS.exec(typed.trim()) ?? [];
  if (!pesos && !centavos) return undefined;
  return Number(pesos.replace(/,/g, '')) * CENTAVOS_PER_PESO + Number(centavos.padEnd(2, '0'));
}

/** "$50", "$1,250.50". */
export function formatPesos(centavos: number): string {
  const minimumFractionDigits = centavos % CENTAVOS_PER_PESO === 0 ? 0 : 2;
  return `$${(centavos / CENTAVOS_PER_PESO).toLocaleString('es-MX', { minimumFractionDigits })}`;
}
