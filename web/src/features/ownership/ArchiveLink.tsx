import type { ReactNode } from 'react';
import { useWorkspace } from '@/shared/session/workspace';
import { DownloadLink } from '@/shared/ui/controls/DownloadLink';

export function ArchiveLink(): ReactNode {
  return (
    <DownloadLink businessId={useWorkspace().business.id} path="/archive.zip">
      Descargar todo
    </DownloadLink>
  );
}
