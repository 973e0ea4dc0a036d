import { Sparkles } from 'lucide-react';
import type { ReactNode } from 'react';
import { tellMultiplier } from '@/shared/programme/sentences';
import { useMultiplier } from '@/shared/programme/useMultiplier';
import styles from './TillPage.module.css';

export function BonusSign(): ReactNode {
  const multiplier = useMultiplier();
  if (multiplier === 1) return null;
  return (
    <p className={styles.bonus} role="status">
      <Sparkles size={18} />
      Ahora hay {tellMultiplier(multiplier).toLowerCase()}
    </p>
  );
}
