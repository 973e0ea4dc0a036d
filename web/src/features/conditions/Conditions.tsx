import type { ReactNode } from 'react';
import { Link } from 'react-router';
import type { PublicBusiness } from '@/shared/api/types';
import { hasGifts, inForce } from '@/shared/programme/rules';
import {
  tellAmount,
  tellBirthday,
  tellBonus,
  tellExpiry,
  tellMilestone,
  tellWelcome,
} from '@/shared/programme/sentences';
import { Prose } from '@/shared/ui/layout/Prose';

/** The rules of docs/programme.md that are on in this shop, for its customers. */
export function Conditions({ business }: { business: PublicBusiness }): ReactNode {
  const { name, slug, cardSettings, survey } = business;
  const program = inForce(business.program);
  return (
    <Prose>
      <h1>Condiciones de la tarjeta de {name}</h1>
      <h2>Tu recompensa</h2>
      <p>
        <strong>
          Junta {cardSettings.stampsPerReward} sellos y llévate «{cardSettings.reward}».
        </strong>{' '}
        Pídela en el mostrador. Al canjearla se descuentan esos sellos, y los que sobren se quedan
        en tu tarjeta.
      </p>
      <Earning program={program} hasSurvey={Boolean(survey)} />
      {hasGifts(program) && <Gifts program={program} />}
      <Expiry months={program.expiryMonths} />
      <h2>Correcciones y cambios</h2>
      <p>
        El negocio puede corregir un sello o un canje que se anotó por error. También puede cambiar
        estas reglas; esta página siempre muestra las de hoy.
      </p>
      <p>
        Sobre tus datos, lee el <Link to={`/privacidad/${slug}`}>aviso de privacidad</Link>.
      </p>
    </Prose>
  );
}

function Earning({
  program,
  hasSurvey,
}: {
  program: PublicBusiness['program'];
  hasSurvey: boolean;
}): ReactNode {
  const { centavosPerStamp, bonuses } = program;
  return (
    <>
      <h2>Cómo ganas sellos</h2>
      <ul>
        {centavosPerStamp ? (
          <Term rule={tellAmount(centavosPerStamp)}>
            Una compra menor no da sello, y lo que sobra no se guarda para la siguiente.
          </Term>
        ) : (
          <li>El negocio te los da en el mostrador cuando lo visitas.</li>
        )}
        {[...new Set(bonuses.map(tellBonus))].map((rule) => (
          <Term key={rule} rule={rule} />
        ))}
        {hasSurvey && <li>Contestar la encuesta te da un sello, una vez por encuesta.</li>}
      </ul>
      {bonuses.length > 0 && (
        <p>
          Cuentan el día y la hora del negocio.
          {bonuses.length > 1 && ' Si dos horarios coinciden, se aplica solo el más alto.'}
          {hasSurvey && ' El sello de la encuesta no se multiplica.'}
        </p>
      )}
    </>
  );
}

function Gifts({ program }: { program: PublicBusiness['program'] }): ReactNode {
  const { milestones, welcomeGift, birthdayGift } = program;
  return (
    <>
      <h2>Regalos</h2>
      <ul>
        {milestones.map((milestone) => (
          <Term key={milestone.stamps} rule={tellMilestone(milestone)}>
            Lo ganas al llegar a ese sello con una visita o una encuesta, una vez en cada tarjeta.
          </Term>
        ))}
        {welcomeGift && (
          <Term rule={tellWelcome(welcomeGift)}>
            Es solo para tarjetas que nunca han tenido sellos ni recompensas.
          </Term>
        )}
        {birthdayGift && (
          <Term rule={tellBirthday(birthdayGift)}>
            Vale hasta el último día de ese mes. Necesitas al menos una visita, y que hayan pasado
            30 días desde que diste o cambiaste tu fecha. Se da como máximo uno cada 330 días.
          </Term>
        )}
      </ul>
      {milestones.length > 0 && (
        <p>
          Los sellos que llegan al unir dos tarjetas o como saldo inicial no dan estos regalos. Si
          el negocio cambia la meta o el sello de un regalo, la cuenta empieza de nuevo desde los
          sellos que tengas: puedes volver a ganar el que te quede adelante, pero no recibes el que
          quede atrás.
        </p>
      )}
      <p>
        Un regalo no cuesta sellos y se canjea una vez, en el mostrador. Mientras tengas 20 sin
        canjear no recibes más. Si se corrige el sello que te dio un regalo, el regalo se retira.
      </p>
    </>
  );
}

function Expiry({ months }: { months: number | null }): ReactNode {
  return (
    <>
      <h2>Vigencia</h2>
      {months ? (
        <>
          <p>
            <strong>{tellExpiry(months)}.</strong> Vencen todos juntos, al terminar su último día,
            aunque ya alcancen para una recompensa. El plazo vuelve a empezar con cada visita en la
            que recibes sellos y con cada canje.
          </p>
          <p>
            Tu tarjeta muestra la fecha cuando faltan menos de 30 días. Si el negocio activa o
            acorta este plazo, nada vence en los 30 días siguientes. Los regalos no vencen con los
            sellos.
          </p>
        </>
      ) : (
        <p>Con las reglas de hoy, tus sellos no vencen.</p>
      )}
    </>
  );
}

function Term({ rule, children }: { rule: string; children?: ReactNode }): ReactNode {
  return (
    <li>
      <strong>{rule}.</strong> {children}
    </li>
  );
}
