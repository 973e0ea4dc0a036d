import { Download } from 'lucide-react';
import type { MouseEvent, ReactNode } from 'react';
import { API_ROOT, api } from '../../api/client';
import { failureOf } from '../../api/failure';
import { toast } from '../../toasts/toastStore';
import { ButtonLink } from './Button';

interface DownloadLinkProps {
  businessId: string;
  /** What follows the business's own address. */
  path: string;
  children: ReactNode;
}

/** A file that the API serves, which the browser streams to disk by itself. */
export function DownloadLink({ businessId, path, children }: DownloadLinkProps): ReactNode {
  const href = `${API_ROOT}/businesses/${businessId}${path}`;

  /** A browser tells the page nothing of a download that fails, so the way is tried first. */
  async function download(event: MouseEvent): Promise<void> {
    event.preventDefault();
    const { error } = await api.GET('/businesses/{businessId}', {
      params: { path: { businessId } },
    });
    if (error) return toast.failure(failureOf(error, 'No se pudo descargar el archivo.'));
    Object.assign(document.createElement('a'), { href, download: '' }).click();
  }

  return (
    <ButtonLink to={href} reloadDocument onClick={download} variant="secondary" icon={Download}>
      {children}
    </ButtonLink>
  );
}
