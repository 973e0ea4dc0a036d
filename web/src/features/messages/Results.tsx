import type { ReactNode } from 'react';
import type { PromotionReport } from '@/shared/api/types';
import { countOf, formatCount } from '@/shared/format/text';
import { Figures } from '@/shared/ui/data/Figures';
import { Note } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';

const CAME_BACK = 'Volvieron en 14 días';
const USED_GIFT = 'Usaron el regalo';

export function Results({ promotion }: { promotion: PromotionReport }): ReactNode {
  const { reached, cameBack, stillCounting, giftsGiven, giftsUsed } = promotion.results;
  if (reached === 0 && giftsGiven === 0) {
    return (
      <Panel title="Qué pasó después">
        <Note>
          No se le ha enviado a nadie. Aquí se cuenta quiénes vuelven en los 14 días siguientes.
        </Note>
      </Panel>
    );
  }
  return (
    <Panel title="Qué pasó después">
      <Figures
        figures={{
          'Se les envió': reached,
          [CAME_BACK]: cameBack,
          ...(promotion.gift && { [USED_GIFT]: giftsUsed }),
        }}
        notes={{
          'Se les envió': 'en total',
          [CAME_BACK]: `de ${formatCount(reached)}`,
          [USED_GIFT]: `de ${countOf(giftsGiven, 'regalo')}`,
        }}
      />
      {stillCounting > 0 && (
        <p>
          La cuenta puede subir: a {countOf(stillCounting, 'cliente')} aún no se{' '}
          {stillCounting === 1 ? 'le' : 'les'} cumplen los 14 días.
        </p>
      )}
      <Note>
        Volver es recibir un sello o canjear algo. No sabemos si fue por el mensaje: quizá habrían
        venido de todos modos.
      </Note>
    </Panel>
  );
}
