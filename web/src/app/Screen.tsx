import { type ReactNode, useEffect, useState } from 'react';
import { useLocation, useNavigationType } from 'react-router';
import { useTitle } from '@/shared/hooks/useTitle';
import { useSiteStore } from '@/shared/site/siteStore';
import { startAtTop } from '@/shared/ui/layout/startAtTop';
import { LoadBoundary } from './LoadBoundary';

interface ScreenProps {
  /** The pattern that analytics counts the visit under. */
  route: string;
  title: string;
  children: ReactNode;
}

export function Screen({ route, title, children }: ScreenProps): ReactNode {
  return (
    <LoadBoundary key={useLocation().pathname.toLowerCase()}>
      <Arrival route={route} title={title} />
      {children}
    </LoadBoundary>
  );
}

/** Does, once per page, what the browser would have done on a real page load. */
function Arrival({ route, title }: Omit<ScreenProps, 'children'>): null {
  const reportPageView = useSiteStore((state) => state.reportPageView);
  // On Back, Forward and the first load, the browser places the scroll and the focus itself.
  const [isNewEntry] = useState(useNavigationType() !== 'POP');

  useTitle(title);
  useEffect(() => {
    reportPageView(route);
    if (isNewEntry) startAtTop();
  }, [route, isNewEntry, reportPageView]);

  return null;
}
