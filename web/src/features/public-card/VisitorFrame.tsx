import { type ReactNode, useEffect } from 'react';
import { Link } from 'react-router';
import { followEndings } from '@/shared/kept-card/subscriptionEndings';
import { CardLogo } from '@/shared/stamp-card/CardLogo';
import type { CardDesign } from '@/shared/stamp-card/design';
import { cardColors } from '@/shared/stamp-card/StampCard';
import { Logo } from '@/shared/ui/layout/Logo';
import { usePublicCardStore } from './publicCardStore';
import { useShopChrome } from './useShopChrome';
import { useSlug } from './useSlug';
import styles from './VisitorFrame.module.css';

/** The page around everything that a business's customers see. */
export function VisitorFrame({ children }: { children: ReactNode }): ReactNode {
  const business = usePublicCardStore((state) => state.business);
  const design = business.value?.cardSettings;
  // Until the shop is known, so that our name never flashes on a page that has dropped it.
  const isAwaited = useSlug() !== '' && business.status === 'loading';
  useShopChrome(design);
  useEffect(followEndings, []);
  return (
    <>
      <main className={styles.page} style={design && cardColors(design)} tabIndex={-1}>
        {children}
      </main>
      {!isAwaited && !design?.hidesLealtad && (
        <footer className={styles.footer}>
          Con la tecnología de{' '}
          <Link to="/">
            <Logo />
          </Link>
        </footer>
      )}
    </>
  );
}

/** A form under a heading in the business's own colours. */
export function BrandedPanel({
  design,
  children,
}: {
  design: CardDesign;
  children: ReactNode;
}): ReactNode {
  return (
    <div className={styles.panel} style={cardColors(design)}>
      <div className={styles.brand}>
        <CardLogo design={design} />
        <p className={styles.name}>{design.name}</p>
        <p>
          Junta {design.stampsPerReward} sellos y llévate: <strong>{design.reward}</strong>
        </p>
      </div>
      <div className={styles.body}>{children}</div>
    </div>
  );
}
