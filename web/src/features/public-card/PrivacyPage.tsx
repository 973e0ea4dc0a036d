import type { ReactNode } from 'react';
import type { PublicBusiness } from '@/shared/api/types';
import { useLoad } from '@/shared/hooks/useLoad';
import { useTitle } from '@/shared/hooks/useTitle';
import { useSiteStore } from '@/shared/site/siteStore';
import { Loaded } from '@/shared/ui/feedback/Loaded';
import { BackLink } from '@/shared/ui/layout/PageHeader';
import { Prose } from '@/shared/ui/layout/Prose';
import { businessError, usePublicCardStore } from './publicCardStore';
import { useSlug } from './useSlug';
import { VisitorFrame } from './VisitorFrame';

export default function PrivacyPage(): ReactNode {
  const slug = useSlug();
  const { business, businessLoader } = usePublicCardStore();
  const reload = useLoad(businessLoader, slug);
  useTitle(
    business.value && `Aviso de privacidad de ${business.value.name}`,
    business.value?.cardSettings,
  );
  return (
    <VisitorFrame>
      <BackLink to={`/view/${slug}`}>Ir a la tarjeta</BackLink>
      <Loaded remote={business} errorMessage={businessError(business)} onRetry={reload} isPage>
        {(found) => <PrivacyNotice {...found} />}
      </Loaded>
    </VisitorFrame>
  );
}

function PrivacyNotice({ name, address, privacyContact, program }: PublicBusiness): ReactNode {
  const operator = useSiteStore(({ site }) => site?.operatorName) ?? 'quien administra este sitio';
  const wallets = useSiteStore(({ site }) => site?.wallets);
  return (
    <Prose>
      <h1>Aviso de privacidad de {name}</h1>
      <p>
        {name}
        {address && `, con domicilio en ${address},`} es responsable de tus datos personales,
        conforme a la Ley Federal de Protección de Datos Personales en Posesión de los Particulares.
      </p>
      <h2>Qué datos usamos</h2>
      <p>
        Tu nombre, tu teléfono y, si los das, tu email y el día y mes de tu cumpleaños; además de
        tus sellos, el importe de tus compras si da sellos, tus regalos, canjes y respuestas a
        encuestas. No pedimos datos sensibles.
      </p>
      <p>
        Si activas los avisos, guardamos la dirección y las claves que tu navegador nos da para
        enviártelos.
        {wallets?.apple &&
          ' Si agregas tu tarjeta a Apple Wallet, guardamos los identificadores que tu dispositivo nos da para actualizarla.'}{' '}
        También anotamos cuándo aceptas o rechazas las promociones y quién lo registró, cuáles te
        enviamos y si volviste después.
      </p>
      <h2>Para qué</h2>
      <ul>
        <li>
          Para llevar tu tarjeta, entregarte tus recompensas y saber cómo funciona el programa. Sin
          esto no podemos darte la tarjeta.
        </li>
        {program.birthdayGift && (
          <li>Solo si nos dices tu cumpleaños, para darte un regalo en ese mes.</li>
        )}
        <li>
          Solo si activas los avisos, para decirte que tienes una recompensa o un regalo, o que tus
          sellos están por vencer. Puedes apagarlos desde tu tarjeta.
        </li>
        <li>
          Solo si lo aceptas, para enviarte promociones por notificación o WhatsApp, elegidas según
          tus sellos y tus visitas: a lo mucho una por semana, entre las 9:00 y las 20:00. Puedes
          negarte sin perder nada, y retirar tu permiso desde tu tarjeta.
        </li>
      </ul>
      <h2>Quién los ve</h2>
      <p>
        El personal del negocio y {operator}, que los resguarda por nuestra cuenta. Quien escriba tu
        teléfono en nuestra página ve tu primer nombre, una inicial, tus sellos, cuándo vencen si
        falta poco y cuántos regalos te esperan. Quien tenga tu enlace personal ve además tus
        regalos, tus movimientos y tu cumpleaños: no lo compartas, y si alguien más lo tiene, pide
        uno nuevo en el mostrador.
      </p>
      <p>
        Los avisos viajan cifrados por el servicio de notificaciones de tu navegador, que no puede
        leerlos. Los mensajes de WhatsApp pasan por WhatsApp.
        {wallets?.apple &&
          ' Un pase de Apple Wallet lleva tu tarjeta a tu dispositivo, y Apple le avisa cuando cambia.'}
        {wallets?.google &&
          ' Si pides agregarla a la Billetera de Google, Google recibe tus sellos y el código de tu tarjeta, sin tu nombre ni tu teléfono.'}{' '}
        No transferimos tus datos a nadie más, salvo que la ley lo exija.
      </p>
      <h2>Qué queda en tu celular</h2>
      <p>
        Si guardas tu tarjeta, la agregas a tu inicio o activas los avisos, tu celular conserva una
        copia con tu enlace personal, tus regalos y tu cumpleaños. «Quitarla de este celular» borra
        esa copia y apaga sus avisos. El ícono y los pases los quitas tú.
      </p>
      <h2>Tus derechos</h2>
      <p>
        Puedes acceder a tus datos, rectificarlos, cancelarlos u oponerte a su uso (derechos ARCO),
        así como limitar su uso o revocar tu consentimiento. Pídelo en el mostrador
        {privacyContact && ` o con este contacto: ${privacyContact}`}. Indica tu nombre, tu teléfono
        y lo que necesitas, y ten a la mano una identificación.
      </p>
      <p>
        Al cancelarlos borramos tus datos de contacto, apagamos tus avisos, anulamos tus pases y
        queda un historial anónimo. Los respaldos anteriores los conservan hasta que se descartan.
      </p>
      <h2>Cambios a este aviso</h2>
      <p>Cualquier cambio se publicará en esta misma página.</p>
    </Prose>
  );
}
