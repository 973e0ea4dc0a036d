import type { ReactNode } from 'react';
import { API_ROOT } from '@/shared/api/client';
import { useWorkspace } from '@/shared/session/workspace';
import { usePicture } from '@/shared/stamp-card/usePicture';
import { Note } from '@/shared/ui/layout/Layout';
import { Panel } from '@/shared/ui/layout/Panel';
import styles from './PhonePreview.module.css';
import { SAMPLE_NAME } from './sentences';

/** The message as a notification, with the title and the icon that the server gives it. */
export function PhonePreview({ title, text }: { title: string; text: string }): ReactNode {
  const { name, slug } = useWorkspace().business;
  const icon = usePicture(`${API_ROOT}/public/${slug}/icon.png?size=192`);
  return (
    <Panel title={title}>
      <div className={styles.screen}>
        <figure className={styles.notification} aria-label="Vista previa del aviso">
          {icon && <img alt="" width={40} height={40} {...icon} />}
          <div>
            <strong>{name}</strong>
            <p data-blank={!text}>{text || 'Aquí irá tu mensaje.'}</p>
          </div>
        </figure>
      </div>
      <Note>
        Con {SAMPLE_NAME} como ejemplo. Un celular muestra solo las primeras líneas hasta que se
        abre el aviso.
      </Note>
    </Panel>
  );
}
