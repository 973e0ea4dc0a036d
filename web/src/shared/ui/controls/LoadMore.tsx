import { ChevronDown } from 'lucide-react';
import type { ReactNode } from 'react';
import type { Page } from '../../api/types';
import { ActionButton } from './Button';

interface LoadMoreProps {
  list: Page<unknown>;
  onLoadMore: () => Promise<void>;
}

export function LoadMore({ list, onLoadMore }: LoadMoreProps): ReactNode {
  if (!list.nextCursor) return null;
  return (
    <ActionButton variant="secondary" icon={ChevronDown} action={onLoadMore}>
      Cargar más
    </ActionButton>
  );
}
