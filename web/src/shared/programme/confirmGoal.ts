import { api } from '../api/client';
import { failureOf } from '../api/failure';
import { countOf } from '../format/text';
import { CALLED_OFF, type Submitted } from '../forms/useForm';
import { currentBusiness } from '../session/sessionStore';
import { ask } from '../ui/dialogs/Questions';

/** Asks first if a higher goal would take a ready reward away from someone. */
export async function confirmGoal(stampsPerReward: number): Submitted {
  const { data, error } = await api.GET('/businesses/{businessId}/card/goal-impact', {
    params: { path: currentBusiness(), query: { stampsPerReward } },
  });
  if (error) return failureOf(error, 'No se pudieron guardar los cambios.');
  if (data.customersLosingReward === 0) return undefined;
  const losers = countOf(data.customersLosingReward, 'cliente perdería', 'clientes perderían');
  const isAgreed = await ask({
    title: `¿Subir la meta a ${stampsPerReward} sellos?`,
    details: [`${losers} una recompensa que ya está lista. Nadie pierde sus sellos.`],
    confirmLabel: 'Sí, subir la meta',
  });
  return isAgreed ? undefined : CALLED_OFF;
}
