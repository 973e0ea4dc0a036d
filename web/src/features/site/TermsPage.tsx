import type { ReactNode } from 'react';
import { Link } from 'react-router';
import { useSiteStore } from '@/shared/site/siteStore';
import { Prose } from '@/shared/ui/layout/Prose';
import { Section } from './Section';

export default function TermsPage(): ReactNode {
  const site = useSiteStore((state) => state.site);
  const email = site?.operatorEmail;
  return (
    <Section
      title="Términos y Condiciones"
      lead="Lo que puedes esperar de Lealtad, y lo que te toca a ti."
      isPage
    >
      <Prose>
        <h2>1. El servicio</h2>
        <p>
          Lealtad permite a un negocio ofrecer una tarjeta de sellos digital a sus clientes. Lo
          presta {site?.operatorName ?? 'quien administra este sitio'} (el «Operador»). Al crear una
          cuenta aceptas estos términos en nombre de tu negocio (el «Negocio»).
        </p>
        <h2>2. Tu cuenta</h2>
        <p>
          Cuida tu contraseña e invita solo a personas de tu confianza. El Negocio responde por lo
          que se haga con sus cuentas y se compromete a usar el servicio de forma lícita.
        </p>
        <h2>3. Sellos y recompensas</h2>
        <p>
          El Negocio decide qué recompensa ofrece y es el único obligado a entregarla. Los sellos no
          son dinero ni pueden cambiarse por efectivo.
        </p>
        <h2>4. Planes</h2>
        <p>
          Cada <Link to="/pricing">plan</Link> admite cierto número de clientes. Los precios son
          mensuales, están en pesos mexicanos y se pagan como se acuerde con el Operador. Al llegar
          al límite o bajar de plan se conservan los clientes y solo se detienen los registros
          nuevos.
        </p>
        <h2>5. Datos personales</h2>
        <p>
          Conforme a la Ley Federal de Protección de Datos Personales en Posesión de los
          Particulares, el Negocio es el <strong>responsable</strong> de los datos de sus clientes,
          y Lealtad actúa como <strong>encargado</strong>: los trata solo por cuenta del Negocio y
          para prestar el servicio.
        </p>
        <ul>
          <li>
            De cada cliente se guardan su nombre, teléfono, email y cumpleaños opcionales, sellos,
            canjes y votos.
          </li>
          <li>
            Quien escriba un teléfono en la página del Negocio ve los sellos, el primer nombre y una
            inicial de su titular.
          </li>
          <li>
            Al Negocio le corresponde dar su aviso de privacidad y atender los derechos de acceso,
            rectificación, cancelación y oposición (ARCO).
          </li>
          <li>
            Al eliminar a un cliente se borran sus datos de contacto y queda un historial anónimo.
            Los respaldos anteriores los conservan hasta que el Operador los descarta.
          </li>
        </ul>
        <h2>6. Cookies y medición</h2>
        <p>
          Usamos una sola cookie, para mantener tu sesión. En el dispositivo se guardan los sellos
          por enviar y, si el cliente lo pide, su tarjeta. Contamos las visitas por tipo de página,
          sin nombres ni teléfonos.
        </p>
        <h2>7. Disponibilidad y baja</h2>
        <p>
          El servicio puede interrumpirse por mantenimiento o fallas. El Negocio puede pedir su baja
          al Operador en cualquier momento; sus datos se eliminan y no pueden recuperarse.
        </p>
        <h2>8. Ley aplicable</h2>
        <p>
          Estos términos se rigen por las leyes de los Estados Unidos Mexicanos, y cualquier
          controversia se someterá a sus tribunales competentes.
        </p>
        {email && (
          <>
            <h2>9. Contacto</h2>
            <p>
              Escribe al Operador a <a href={`mailto:${email}`}>{email}</a>.
            </p>
          </>
        )}
      </Prose>
    </Section>
  );
}
