import { Download } from 'lucide-react';
import type { ReactNode } from 'react';
import { API_ROOT } from '../api/client';
import { ButtonLink } from './Button';

/** A file that the API serves, which the browser streams to disk by itself. */
export function DownloadLink({ path, children }: { path: string; children: ReactNode }): ReactNode {
  return (
    <ButtonLink to={API_ROOT + path} download reloadDocument variant="secondary" icon={Download}>
      {children}
    </ButtonLink>
  );
}
