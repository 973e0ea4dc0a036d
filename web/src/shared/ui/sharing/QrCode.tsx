import { type ReactNode, useMemo } from 'react';
import { encode } from 'uqr';

/** The blank margin that scanners need, in modules. */
const QUIET_ZONE = 4;

export function QrCode({ text, label }: { text: string; label: string }): ReactNode {
  const { size, data } = useMemo(() => encode(text, { ecc: 'M', border: QUIET_ZONE }), [text]);
  const outline = data.flatMap((row, y) =>
    row.map((isDark, x) => (isDark ? `M${x} ${y}h1v1h-1z` : '')),
  );
  return (
    <svg viewBox={`0 0 ${size} ${size}`} role="img" aria-label={label} shapeRendering="crispEdges">
      <rect width={size} height={size} fill="#fff" />
      <path d={outline.join('')} fill="#000" />
    </svg>
  );
}
