import type { ReactNode } from 'react';
import { useSiteStore } from '@/shared/site/siteStore';
import { Prose } from '@/shared/ui/Prose';

export default function ChangelogPage(): ReactNode {
  const version = useSiteStore(({ site }) => site?.version);
  return (
    <Prose>
      <h1>Changelog</h1>
      <h2>Versión {version ?? 'actual'}</h2>
      <p>Esto es lo que puedes hacer hoy con Lealtad.</p>
      <h3>En el mostrador</h3>
      <ul>
        <li>Diseña tu tarjeta con vista previa y compártela con un enlace.</li>
        <li>Busca clientes por nombre, teléfono o email, y da uno o varios sellos.</li>
        <li>Canjea recompensas y consulta el historial de cada cliente.</li>
        <li>Si falla el internet, reintenta con confianza: el sello no se duplica.</li>
      </ul>
      <h3>Módulo de encuestas opcional</h3>
      <ul>
        <li>Una pregunta con dos opciones, que activas cuando quieras.</li>
        <li>Cada cliente vota una vez por encuesta y gana un sello.</li>
      </ul>
      <h3>Equipo y auditoría</h3>
      <ul>
        <li>Invita a cajeros y auditores, cada uno con su cuenta.</li>
        <li>Revisa cada evento, vuelve a cualquier momento, y verifica y exporta el historial.</li>
      </ul>
      <h3>Portal de super administrador</h3>
      <ul>
        <li>Todos los negocios, con sus clientes, sellos y recompensas.</li>
        <li>Cambio de plan, eliminación de negocios e invitación de administradores.</li>
        <li>Páginas vistas y avisos cuando el correo no sale.</li>
      </ul>
    </Prose>
  );
}
