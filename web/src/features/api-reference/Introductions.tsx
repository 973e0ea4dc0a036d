import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useApiAddress } from '@/shared/integrations/useApiAddress';
import { CodeBlock } from '@/shared/ui/data/CodeBlock';

/** What the document cannot say, by the id of the section that it opens. */
export const INTRODUCTIONS: Record<string, ReactNode> = {
  claves: (
    <>
      <p>
        El dueño las crea en <Link to="/app/integraciones">Integraciones</Link>, donde también está
        el <code>businessId</code>. Se mandan en <code>Authorization: Bearer</code>. Todas pueden
        ver el negocio, buscar clientes, leer su historial y seguir el feed. Además:
      </p>
      <ul>
        <li>
          <code>serve</code> registra clientes, ventas y devoluciones, da sellos y canjea.
        </li>
        <li>
          <code>read</code> lee las métricas, las exportaciones y la auditoría.
        </li>
        <li>
          <code>manage</code> hace lo de ambas, y cambia clientes, programa, promociones y webhooks.
        </li>
      </ul>
      <p>Ninguna maneja claves, equipo ni cajas, ni traspasa o cierra el negocio.</p>
    </>
  ),
  ventas: <FirstSale />,
  webhooks: (
    <p>
      Cada evento llega por <code>POST</code> como un <code>FeedEvent</code>, firmado según Standard
      Webhooks en <code>webhook-id</code>, <code>webhook-timestamp</code> y{' '}
      <code>webhook-signature</code>. Responde con un 2xx en menos de 10 s, o se reintenta durante
      tres días; un 410 apaga el webhook. Pueden llegar repetidos o en desorden: guíate por{' '}
      <code>id</code> y <code>data.position</code>.
    </p>
  ),
  errores: (
    <p>
      Toda falla responde con <code>application/problem+json</code>. Un 429 o un 503 dice en{' '}
      <code>Retry-After</code> cuándo volver a intentar.
    </p>
  ),
};

function FirstSale(): ReactNode {
  const command = [
    `curl "${useApiAddress()}/businesses/$NEGOCIO/sales"`,
    '-H "Authorization: Bearer $CLAVE"',
    '-H "Content-Type: application/json"',
    `-d '{"orderId": "A-1001", "phone": "5512345678", "name": "Ana", "quantity": 1}'`,
  ];
  return (
    <>
      <p>
        Una llamada encuentra o registra al cliente y le da sus sellos. Si no llega la respuesta,
        repítela con el mismo <code>orderId</code>: cuenta una sola vez.
      </p>
      <CodeBlock>{command.join(' \\\n  ')}</CodeBlock>
    </>
  );
}
