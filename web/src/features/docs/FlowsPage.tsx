import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { Prose } from '@/shared/ui/layout/Prose';

export default function FlowsPage(): ReactNode {
  return (
    <Prose>
      <h1>Flujos de Usuario</h1>
      <p>El camino de cada persona que usa Lealtad.</p>
      <h2>Dueño del negocio</h2>
      <ol>
        <li>
          <Link to="/register">Crea su cuenta</Link> con el nombre del negocio, su email y una
          contraseña.
        </li>
        <li>
          En «Mi Tarjeta» elige color, logo y recompensa, y copia su enlace público o imprime su
          cartel.
        </li>
        <li>
          En la «Caja» escanea o teclea a su cliente, o lo busca en el «Dashboard», y le da un
          sello.
        </li>
        <li>Cuando la tarjeta se llena, toca «Redimir» y entrega la recompensa.</li>
        <li>
          Si quiere, importa su lista, activa una «Encuesta», invita a su «Equipo» y revisa sus
          «Métricas».
        </li>
      </ol>
      <h2>Dueño con sucursales y personal</h2>
      <ol>
        <li>
          En «Sucursales y cajas» agrega sus locales, vincula una tableta y le da un PIN a cada
          quien.
        </li>
        <li>En «Equipo» invita a sus socios y pone los límites de sus cajeros.</li>
        <li>En el «Dashboard» ve los sellos que pasaron un límite, y los aprueba o los rechaza.</li>
        <li>En «Métricas» compara sus sucursales.</li>
      </ol>
      <h2>Cliente final</h2>
      <ol>
        <li>Abre el enlace del negocio y escribe su teléfono de 10 dígitos.</li>
        <li>Si es su primera vez, agrega su nombre y estrena su tarjeta.</li>
        <li>
          Muestra su código QR al pagar y ve llegar el sello. Puede guardar la tarjeta en su
          celular.
        </li>
        <li>Si hay una encuesta activa, la contesta y gana un sello extra.</li>
      </ol>
      <h2>Cajero y auditor</h2>
      <ol>
        <li>Abren la invitación del dueño y eligen su contraseña.</li>
        <li>El cajero llega a la «Caja», donde escanea o teclea, da sellos y canjea.</li>
        <li>En una caja vinculada no necesita cuenta: toca su nombre y teclea su PIN.</li>
        <li>El auditor llega a «Auditoría», donde revisa el historial sin ver datos personales.</li>
      </ol>
      <h2>Super administrador</h2>
      <ol>
        <li>
          Se registra con una invitación en el <Link to="/admin">portal de administración</Link>.
        </li>
        <li>Ve todos los negocios, con sus clientes, sellos y recompensas.</li>
        <li>Cambia el plan de un negocio, lo audita o lo elimina con todos sus datos.</li>
        <li>Anota hasta cuándo pagó cada uno, y en «Actividad» ve quién cambió qué.</li>
      </ol>
    </Prose>
  );
}
