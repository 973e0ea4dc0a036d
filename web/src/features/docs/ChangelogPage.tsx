import type { ReactNode } from 'react';
import { Prose } from '@/shared/ui/layout/Prose';

export default function ChangelogPage(): ReactNode {
  return (
    <Prose>
      <h1>Changelog</h1>
      <h2>Versión 0.2.0</h2>
      <p>
        Tus tarjetas siguen igual: las reglas nuevas empiezan apagadas, y activas las que quieras.
      </p>
      <h3>Tu programa</h3>
      <ul>
        <li>Tu logo y el dibujo de tu sello; con un plan de pago, también tu propio sello.</li>
        <li>Regalos a medio camino, de bienvenida y de cumpleaños.</li>
        <li>Doble sello en los días y horas que elijas, y sellos según la compra.</li>
        <li>Sellos que vencen, y una página con las condiciones para tus clientes.</li>
        <li>«¿Y si…?»: prueba las reglas con tu propio historial antes de guardarlas.</li>
      </ul>
      <h3>La tarjeta en su celular</h3>
      <ul>
        <li>
          Pásale a cada cliente su enlace personal, con un QR o por WhatsApp, y reemplázalo si lo
          pierde.
        </li>
        <li>
          Con él ve sus regalos y sus movimientos, anota su cumpleaños y acepta o deja las
          promociones.
        </li>
        <li>
          La tarjeta va a su pantalla de inicio, con tu logo. «Mis tarjetas» reúne las que guardó.
        </li>
        <li>Apple Wallet y Google Wallet, donde el servidor los tenga configurados.</li>
      </ul>
      <h3>Mensajes</h3>
      <ul>
        <li>Avisos que salen solos: recompensa lista, regalo nuevo y sellos por vencer.</li>
        <li>
          Promociones para un grupo, y un mensaje para quien deja de venir, con regalo si quieres.
        </li>
        <li>Una lista de WhatsApp con tu texto, que lleva la cuenta de a quién le escribiste.</li>
        <li>
          De cada promoción: a cuántos se envió, cuántos volvieron y cuántos usaron el regalo.
        </li>
        <li>Anota en la Caja quién acepta promociones, o tráelo en una columna al importar.</li>
      </ul>
      <h3>Sucursales y cajas</h3>
      <ul>
        <li>Una misma tarjeta para todas tus sucursales, cada una con su cartel.</li>
        <li>Vincula una tableta como caja: el turno se cambia con un nombre y un PIN.</li>
        <li>
          Límites para cajeros. Lo que pase de ellos espera a que lo apruebes desde tu celular.
        </li>
        <li>Avisos de lo que sale de lo común, para que le eches un ojo.</li>
      </ul>
      <h3>Métricas</h3>
      <ul>
        <li>
          Cada cifra junto a la del periodo anterior, por sucursal y en las fechas que elijas.
        </li>
        <li>Tus mejores clientes, y cuántos de los nuevos de cada mes vuelven.</li>
        <li>Las cifras de hoy y la última visita de cada cliente, en el Dashboard.</li>
      </ul>
      <h3>Integraciones</h3>
      <ul>
        <li>
          Conecta tu punto de venta con una clave: cada compra da sus sellos, y una devolución los
          quita.
        </li>
        <li>Webhooks que avisan a tus otros sistemas, con pruebas y reenvíos.</li>
        <li>Una referencia de la API, para quien programa.</li>
      </ul>
      <h3>Tu cuenta y tu negocio</h3>
      <ul>
        <li>Protege tu cuenta con verificación en dos pasos, y cierra tus sesiones a distancia.</li>
        <li>Cambia tu nombre o tu email, y abre más negocios con la misma cuenta.</li>
        <li>Invita a socios, y cambia de puesto a quien ya está en tu equipo.</li>
        <li>Mira hasta cuándo está pagado tu plan. Si vence, tus tarjetas siguen funcionando.</li>
        <li>
          Descarga todo en un archivo, traspasa el negocio o ciérralo, con 30 días para reabrir.
        </li>
      </ul>
      <h3>Para quien opera la plataforma</h3>
      <ul>
        <li>Publícala con HTTPS en un solo comando: el certificado se renueva solo.</li>
        <li>
          Anota hasta cuándo pagó cada negocio, y mira cuáles vencieron y su última actividad.
        </li>
        <li>Quita administradores, revoca invitaciones y exige la verificación en dos pasos.</li>
        <li>Mira quién cambió un plan o eliminó un negocio.</li>
        <li>Entérate si falta un respaldo, o si fallan el certificado, una tarea o Wallet.</li>
      </ul>

      <h2>Versión 0.1.0</h2>
      <h3>En el mostrador</h3>
      <ul>
        <li>Diseña tu tarjeta con vista previa y compártela con un enlace.</li>
        <li>Busca clientes por nombre, teléfono o email, y da uno o varios sellos.</li>
        <li>Canjea recompensas y consulta el historial de cada cliente.</li>
        <li>Usa la Caja con QR o teclado, también sin internet, y deshaz cualquier error.</li>
        <li>Elige tu meta, de 3 a 30 sellos, imprime tu cartel y une tarjetas duplicadas.</li>
        <li>La tarjeta del cliente se llena al instante y puede guardarse en su celular.</li>
      </ul>
      <h3>Tus clientes y tus números</h3>
      <ul>
        <li>Importa y exporta tu lista en Excel o CSV.</li>
        <li>Métricas de visitas, clientes y recompensas, con listas de a quién buscar.</li>
        <li>Aviso de privacidad propio y permiso para promociones.</li>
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
